package landfall.storage;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Optional;
import landfall.base.LandfallException;
import landfall.base.MessageFormatter;

/// A file on a local disk or a network share.
record LocalFile(Path file) implements DataFile {
    LocalFile {
        file = file.toAbsolutePath();
    }

    /// Parses a user-entered path. Strips the quotes that Windows adds to a copied path, and expands a leading `~/`
    /// to the home directory.
    static Path parsePath(String input) {
        String text = stripQuotes(input);
        try {
            return text.startsWith("~/") ? Path.of(System.getProperty("user.home"), text.substring(2)) : Path.of(text);
        } catch (InvalidPathException e) {
            throw LandfallException.usage(MessageFormatter.quote(input) + " is not a path: " + e.getReason() + ".");
        }
    }

    static String stripQuotes(String input) {
        return input.replaceFirst("^\\s*\"(.*)\"\\s*$", "$1");
    }

    @Override
    public String location() {
        return file.toString();
    }

    @Override
    public String name() {
        return String.valueOf(file.getFileName());
    }

    @Override
    public Stamp stamp() {
        try {
            BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
            if (!attributes.isRegularFile()) {
                throw LandfallException.failed(file
                        + (attributes.isDirectory()
                                ? " is a directory, not a file."
                                : " is a pipe or a device. Landfall reads a file more than once, so save it first."));
            }
            return toStamp(attributes);
        } catch (NoSuchFileException _) {
            throw LandfallException.failed("The file " + file + " does not exist.");
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    static Stamp toStamp(BasicFileAttributes attributes) {
        return new Stamp(attributes.size(), attributes.lastModifiedTime().toInstant(), "");
    }

    @Override
    public InputStream open() throws IOException {
        return Files.newInputStream(file);
    }

    @Override
    public Optional<Path> path() {
        return Optional.of(file);
    }

    @Override
    public void delete() throws IOException {
        Files.delete(file);
    }
}
