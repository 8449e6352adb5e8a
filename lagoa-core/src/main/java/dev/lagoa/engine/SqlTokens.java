package dev.lagoa.engine;

import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.CharStreams;
import org.apache.spark.sql.catalyst.parser.SqlBaseLexer;
import org.apache.spark.sql.catalyst.parser.UpperCaseCharStream;

/** The words and signs of SQL text as Spark's lexer reads them, less comments and spaces. */
public final class SqlTokens {
    /** A token, and the index of its first character. */
    public record Token(int start, boolean isSemicolon) {}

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
                tokens.add(new Token(token.getStartIndex(), token.getType() == SqlBaseLexer.SEMICOLON));
                if (token.getType() == SqlBaseLexer.UNRECOGNIZED && "'\"`".contains(token.getText())) {
                    // A quote that is never closed takes the rest of the text.
                    break;
                }
            }
        }
        return tokens;
    }
}
