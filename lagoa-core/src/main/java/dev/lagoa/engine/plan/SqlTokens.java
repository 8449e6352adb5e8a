package dev.lagoa.engine.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.antlr.v4.runtime.CharStreams;
import org.apache.spark.sql.catalyst.parser.SqlBaseLexer;
import org.apache.spark.sql.catalyst.parser.UpperCaseCharStream;

/** The words and signs of SQL text as Spark's lexer reads them, less comments and spaces. */
public final class SqlTokens {
    /** A token's text in upper case, and where it starts and ends. */
    public record Token(String word, int start, int end) {
        public boolean isSemicolon() {
            return word.equals(";");
        }
    }

    private SqlTokens() {}

    public static List<Token> of(String sql) {
        // The lexer counts code points; with one stand-in for each half of a pair, it counts as Java does.
        char[] characters = sql.toCharArray();
        for (int i = 0; i < characters.length; i++) {
            characters[i] = Character.isSurrogate(characters[i]) ? '_' : characters[i];
        }
        SqlBaseLexer lexer = new SqlBaseLexer(new UpperCaseCharStream(CharStreams.fromString(new String(characters))));
        lexer.removeErrorListeners();
        List<Token> tokens = new ArrayList<>();
        for (org.antlr.v4.runtime.Token token : lexer.getAllTokens()) {
            if (token.getChannel() == org.antlr.v4.runtime.Token.DEFAULT_CHANNEL) {
                tokens.add(new Token(
                        token.getText().toUpperCase(Locale.ROOT), token.getStartIndex(), token.getStopIndex() + 1));
                if (token.getType() == SqlBaseLexer.UNRECOGNIZED && "'\"`".contains(token.getText())) {
                    // A quote that is never closed takes the rest of the text.
                    break;
                }
            }
        }
        return tokens;
    }

    /** Whether the token at this index is a function called with no arguments. */
    static boolean isBareCall(List<Token> tokens, int index) {
        return index + 2 < tokens.size()
                && tokens.get(index + 1).word().equals("(")
                && tokens.get(index + 2).word().equals(")");
    }
}
