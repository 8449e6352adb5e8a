package dev.lagoa.lakehouse;

/**
 * A source file that a table has taken in.
 *
 * @param isCopy whether it was passed over, as having the content of another
 * @param rows how many rows it brought; -1 if they cannot be told from the others
 */
public record LoadedFile(String checksum, boolean isCopy, long rows) {
    public static LoadedFile of(String checksum) {
        return new LoadedFile(checksum, false, -1);
    }

    public static LoadedFile copy(String checksum) {
        return new LoadedFile(checksum, true, 0);
    }
}
