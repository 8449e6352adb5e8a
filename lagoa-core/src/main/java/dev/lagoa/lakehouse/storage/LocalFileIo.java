package dev.lagoa.lakehouse.storage;

import static java.util.Objects.requireNonNull;

import dev.lagoa.util.AtomicFile;
import dev.lagoa.util.Disk;
import dev.lagoa.util.Locations;
import io.delta.kernel.defaults.engine.fileio.FileIO;
import io.delta.kernel.defaults.engine.fileio.InputFile;
import io.delta.kernel.defaults.engine.fileio.OutputFile;
import io.delta.kernel.defaults.engine.fileio.PositionOutputStream;
import io.delta.kernel.defaults.engine.fileio.SeekableInputStream;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.FileStatus;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;

/** Delta Kernel's file access on this machine. A file appears whole or not at all, and only if absent when asked. */
final class LocalFileIo implements FileIO {
    @Override
    public CloseableIterator<FileStatus> listFrom(String location) throws IOException {
        Path first = Locations.path(location);
        Path folder = requireNonNull(first.getParent());
        String[] names = folder.toFile().list();
        if (names == null) {
            throw new FileNotFoundException(folder.toString());
        }
        return Storage.iterate(Arrays.stream(names)
                .filter(name -> name.compareTo(first.getFileName().toString()) >= 0)
                .sorted()
                .map(name -> status(folder.resolve(name)))
                .toList());
    }

    @Override
    public FileStatus getFileStatus(String location) throws IOException {
        Path file = Locations.path(location);
        if (!Files.exists(file)) {
            throw new FileNotFoundException(file.toString());
        }
        return status(file);
    }

    @Override
    public String resolvePath(String location) {
        return Locations.of(Locations.path(location));
    }

    @Override
    public boolean mkdirs(String location) throws IOException {
        Disk.createFolders(Locations.path(location));
        return true;
    }

    @Override
    public InputFile newInputFile(String location, long size) {
        return new Input(location);
    }

    @Override
    public OutputFile newOutputFile(String location) {
        return new Output(location);
    }

    @Override
    public boolean delete(String location) throws IOException {
        return Files.deleteIfExists(Locations.path(location));
    }

    @Override
    public Optional<String> getConf(String key) {
        return Optional.empty();
    }

    @Override
    public void copyFileAtomically(String from, String to, boolean overwrite) throws IOException {
        try (AtomicFile file = new AtomicFile(Locations.path(to), overwrite)) {
            Files.copy(Locations.path(from), file.stream());
            file.publish();
        }
    }

    private static FileStatus status(Path path) {
        return FileStatus.of(
                Locations.of(path), path.toFile().length(), path.toFile().lastModified());
    }

    private record Input(String path) implements InputFile {
        @Override
        public long length() throws IOException {
            return Files.size(Locations.path(path));
        }

        @Override
        public SeekableInputStream newStream() throws IOException {
            RandomAccessFile file = new RandomAccessFile(Locations.path(path).toFile(), "r");
            return new SeekableInputStream() {
                @Override
                public long getPos() throws IOException {
                    return file.getFilePointer();
                }

                @Override
                public void seek(long position) throws IOException {
                    file.seek(position);
                }

                @Override
                public void readFully(byte[] bytes, int offset, int length) throws IOException {
                    file.readFully(bytes, offset, length);
                }

                @Override
                public int read() throws IOException {
                    return file.read();
                }

                @Override
                public int read(byte[] bytes, int offset, int length) throws IOException {
                    return file.read(bytes, offset, length);
                }

                @Override
                public void close() throws IOException {
                    file.close();
                }
            };
        }
    }

    private record Output(String path) implements OutputFile {
        @Override
        public PositionOutputStream create(boolean putIfAbsent) throws IOException {
            AtomicFile file = new AtomicFile(Locations.path(path), !putIfAbsent);
            return new PositionOutputStream() {
                private long position;
                /** Stays set if a write fails, as on a full disk. Parquet closes the stream all the same. */
                private boolean torn;

                @Override
                public long getPos() {
                    return position;
                }

                @Override
                public void write(int value) throws IOException {
                    write(new byte[] {(byte) value}, 0, 1);
                }

                @Override
                public void write(byte[] bytes, int offset, int length) throws IOException {
                    boolean before = torn;
                    torn = true;
                    file.stream().write(bytes, offset, length);
                    torn = before;
                    position += length;
                }

                @Override
                public void close() throws IOException {
                    try (file) {
                        if (torn) {
                            throw new IOException(path + " was not written whole");
                        }
                        file.publish();
                    }
                }
            };
        }

        @Override
        public void writeAtomically(CloseableIterator<String> lines, boolean overwrite) throws IOException {
            try (lines) {
                AtomicFile.writeLines(Locations.path(path), lines, overwrite);
            }
        }
    }
}
