package landfall.storage;

import java.io.IOException;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import landfall.base.MessageFormatter;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;

/// The objects under a key prefix that ends in a slash.
record S3Directory(S3Address address, S3Settings settings) implements StorageDirectory {
    @Override
    public String getLocation() {
        return address.toString();
    }

    @Override
    public StorageDirectory resolveSubdirectory(String name) {
        return new S3Directory(address.resolve(name + "/"), settings);
    }

    @Override
    public List<FileEntry> listFiles() {
        return S3Gateway.call(
                settings,
                "Could not list " + address,
                s3 -> listPages(s3, address)
                        .flatMap(page -> page.contents().stream())
                        // S3 consoles represent a directory as an empty object whose key ends in a slash.
                        .filter(object -> !object.key().endsWith("/"))
                        .map(object -> new FileEntry(
                                new S3File(new S3Address(address.bucket(), object.key()), settings),
                                S3Gateway.createStamp(object.size(), object.lastModified(), object.eTag())))
                        .toList());
    }

    /// Returns the listing pages for `prefix`. Each page is fetched lazily.
    static Stream<ListObjectsV2Response> listPages(S3Client s3, S3Address prefix) {
        return s3
                .listObjectsV2Paginator(request ->
                        request.bucket(prefix.bucket()).prefix(prefix.key()).delimiter("/"))
                .stream();
    }

    @Override
    public void checkWritable() {
        S3Address probe = address.resolve(".landfall" + UUID.randomUUID() + ".tmp");
        S3Gateway.call(settings, "Could not write to " + address, s3 -> {
            s3.putObject(request -> request.bucket(probe.bucket()).key(probe.key()), RequestBody.empty());
            return s3.deleteObject(request -> request.bucket(probe.bucket()).key(probe.key()));
        });
    }

    @Override
    public DataFile moveFileHere(DataFile file, String name) throws IOException {
        return moveFileHere(file, name, S3Copy.PART_SIZE_BYTES);
    }

    DataFile moveFileHere(DataFile file, String name, long partSizeBytes) throws IOException {
        S3File target = new S3File(address.resolve(name), settings);
        String errorContext = "Could not copy " + file.name() + " to " + address;
        if (S3Gateway.call(
                settings,
                errorContext,
                s3 -> listPages(s3, target.address)
                        .flatMap(page -> page.contents().stream())
                        .anyMatch(object -> object.key().equals(target.address.key())))) {
            throw new IOException("an object already exists at " + target.address + ".");
        }
        DataFile.Stamp stamp = file.stamp();
        S3Gateway.call(settings, errorContext, s3 -> new S3Copy(s3, file, stamp, target).run(partSizeBytes));
        if (target.stamp().size() != stamp.size()) {
            throw new IOException("the copy at " + target.address + " does not have the expected size of "
                    + MessageFormatter.formatCount(stamp.size(), "byte") + ", so the original was not deleted.");
        }
        file.deleteIfStill(stamp);
        return target;
    }
}
