package dev.lagoa.engine.rows;

import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.util.CharVarcharUtils;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StructField;

/** Column names that Delta accepts, each remembering the header that it stands for. */
public final class Headers {
    private static final String HEADER_KEY = "lagoa.header";
    private static final Pattern FORBIDDEN = Pattern.compile("[ ,;{}()\\n\\r\\t=]");

    private Headers() {}

    /** A column's type as it was declared. Spark holds {@code char} and {@code varchar} as text, and notes their length. */
    public static DataType declaredType(StructField field) {
        return Scala.optional(CharVarcharUtils.getRawType(field.metadata())).orElse(field.dataType());
    }

    public static String columnName(String header) {
        return FORBIDDEN.matcher(header).replaceAll("_");
    }

    /** A nullable column for this header. */
    public static StructField field(String header, DataType type) {
        return field(columnName(header), header, type);
    }

    /** A nullable column whose name was chosen apart from its header, as for a repeated header. */
    public static StructField field(String name, String header, DataType type) {
        Metadata metadata = name.equals(header)
                ? Metadata.empty()
                : new MetadataBuilder().putString(HEADER_KEY, header).build();
        return new StructField(name, type, true, metadata);
    }

    /** The header as it was written. A column that a query renamed goes by its new name. */
    public static String header(StructField field) {
        if (field.metadata().contains(HEADER_KEY)) {
            String header = field.metadata().getString(HEADER_KEY);
            if (columnName(header).equals(field.name())) {
                return header;
            }
        }
        return field.name();
    }
}
