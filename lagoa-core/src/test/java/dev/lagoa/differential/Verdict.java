package dev.lagoa.differential;

/** How DuckDB's answer to a query stands to Spark's. */
record Verdict(String sql, Kind kind, String detail) {
    /** The detail of an agreement on no rows, which proves little. */
    static final String EMPTY = "empty";

    enum Kind {
        /** DuckDB ran it, and gave Spark's rows or Spark's error. */
        SAME,
        /** DuckDB ran it, and gave rows that Spark gives when it takes tied rows in another order. */
        TIE,
        /** DuckDB left it to Spark. */
        DECLINED,
        /** Spark's analyzer refused it, so neither engine ran. */
        INVALID,
        DIFFERENT
    }

    @Override
    public String toString() {
        return kind + " " + sql + " " + detail;
    }
}
