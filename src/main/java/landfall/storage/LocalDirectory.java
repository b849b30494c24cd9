package landfall.storage;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import landfall.base.LandfallException;

/// A directory on a local disk or a network share.
record LocalDirectory(Path directory) implements StorageDirectory {
    @Override
    public String getLocation() {
        return directory.toString();
    }

    @Override
    public StorageDirectory resolveSubdirectory(String name) {
        return new LocalDirectory(directory.resolve(name));
    }

    @Override
    public List<FileEntry> listFiles() {
        List<FileEntry> entries = new ArrayList<>();
        try (DirectoryStream<Path> paths = Files.newDirectoryStream(directory)) {
            for (Path path : paths) {
                readEntry(path).ifPresent(entries::add);
            }
            return entries;
        } catch (NotDirectoryException _) {
            throw LandfallException.failed(directory + " is a file, not a directory.");
        } catch (IOException e) {
            throw LandfallException.failed("Could not list the directory " + directory, e);
        }
    }

    private static Optional<FileEntry> readEntry(Path path) throws IOException {
        try {
            return Optional.of(Files.readAttributes(path, BasicFileAttributes.class))
                    .filter(BasicFileAttributes::isRegularFile)
                    .map(attributes -> new FileEntry(new LocalFile(path), LocalFile.toStamp(attributes)));
        } catch (NoSuchFileException _) {
            return Optional.empty();
        }
    }

    @Override
    public void checkWritable() throws IOException {
        Files.delete(createTemporaryFile());
    }

    private Path createTemporaryFile() throws IOException {
        // `createDirectories` rejects a symbolic link to a directory.
        return Files.createTempFile(
                Files.isDirectory(directory) ? directory : Files.createDirectories(directory), ".landfall", ".tmp");
    }

    @Override
    public DataFile moveFileHere(DataFile file, String name) throws IOException {
        // An S3 key may contain path separators and other characters that are illegal in file names.
        Path target = directory.resolve(file.path().isPresent() ? name : name.replaceAll("[\\\\/:*?\"<>|]", "_"));
        Path temporaryFile = createTemporaryFile();
        try {
            if (file.path().isPresent()) {
                Files.move(file.path().get(), target);
            } else {
                DataFile.Stamp stamp = file.stamp();
                try (InputStream in = file.open(stamp);
                        OutputStream out = Files.newOutputStream(temporaryFile)) {
                    in.transferTo(out);
                }
                Files.move(temporaryFile, target);
                file.deleteIfStill(stamp);
            }
        } finally {
            Files.deleteIfExists(temporaryFile);
        }
        return new LocalFile(target);
    }
}
