package landfall.storage;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.io.input.BoundedInputStream;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.http.ContentStreamProvider;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.S3Response;

/// Copies the version `stamp` of `source` to `target`. Uses a server-side copy if `source` is an S3 object with the
/// same settings, and a multipart upload if it is larger than one part.
record S3Copy(S3Client s3, DataFile source, DataFile.Stamp stamp, S3File target) {
    /// A single request is limited to 5 GB. Smaller parts also complete before the connection times out.
    static final long PART_SIZE_BYTES = 256L << 20;

    private static final int MAX_PART_COUNT = 10_000;

    S3Response run(long partSizeBytes) {
        S3Address targetAddress = target.address;
        if (stamp.size() > partSizeBytes) {
            return copyMultipart(Math.max(partSizeBytes, stamp.size() / MAX_PART_COUNT + 1));
        }
        return source instanceof S3File s3Source && s3Source.settings.equals(target.settings)
                ? s3.copyObject(request -> request.sourceBucket(s3Source.address.bucket())
                        .sourceKey(s3Source.address.key())
                        .copySourceIfMatch(stamp.version())
                        .destinationBucket(targetAddress.bucket())
                        .destinationKey(targetAddress.key()))
                : s3.putObject(
                        request -> request.bucket(targetAddress.bucket()).key(targetAddress.key()),
                        createRequestBody(0, stamp.size()));
    }

    private S3Response copyMultipart(long partSizeBytes) {
        S3Address targetAddress = target.address;
        String uploadId = s3.createMultipartUpload(
                        request -> request.bucket(targetAddress.bucket()).key(targetAddress.key()))
                .uploadId();
        try {
            List<CompletedPart> parts = IntStream.rangeClosed(1, (int) ((stamp.size() - 1) / partSizeBytes) + 1)
                    .mapToObj(partNumber -> CompletedPart.builder()
                            .partNumber(partNumber)
                            .eTag(copyPart(
                                    uploadId,
                                    partNumber,
                                    (partNumber - 1) * partSizeBytes,
                                    Math.min(stamp.size(), partNumber * partSizeBytes)))
                            .build())
                    .toList();
            return s3.completeMultipartUpload(request -> request.bucket(targetAddress.bucket())
                    .key(targetAddress.key())
                    .uploadId(uploadId)
                    .multipartUpload(completedUpload -> completedUpload.parts(parts)));
        } catch (RuntimeException e) {
            // The parts of an incomplete upload are stored and billed until the upload is aborted.
            try {
                s3.abortMultipartUpload(request -> request.bucket(targetAddress.bucket())
                        .key(targetAddress.key())
                        .uploadId(uploadId));
            } catch (RuntimeException abortFailure) {
                e.addSuppressed(abortFailure);
            }
            throw e;
        }
    }

    private String copyPart(String uploadId, int partNumber, long startOffset, long endOffset) {
        S3Address targetAddress = target.address;
        return source instanceof S3File s3Source && s3Source.settings.equals(target.settings)
                ? s3.uploadPartCopy(request -> request.sourceBucket(s3Source.address.bucket())
                                .sourceKey(s3Source.address.key())
                                .copySourceIfMatch(stamp.version())
                                .copySourceRange("bytes=" + startOffset + "-" + (endOffset - 1))
                                .destinationBucket(targetAddress.bucket())
                                .destinationKey(targetAddress.key())
                                .uploadId(uploadId)
                                .partNumber(partNumber))
                        .copyPartResult()
                        .eTag()
                : s3.uploadPart(
                                request -> request.bucket(targetAddress.bucket())
                                        .key(targetAddress.key())
                                        .uploadId(uploadId)
                                        .partNumber(partNumber),
                                createRequestBody(startOffset, endOffset))
                        .eTag();
    }

    private RequestBody createRequestBody(long startOffset, long endOffset) {
        ContentStreamProvider contentProvider = ContentStreamProvider.fromInputStreamSupplier(() -> {
            try {
                InputStream in = source.open(stamp);
                in.skipNBytes(startOffset);
                return BoundedInputStream.builder()
                        .setInputStream(in)
                        .setMaxCount(endOffset - startOffset)
                        .get();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        return RequestBody.fromContentProvider(contentProvider, endOffset - startOffset, "application/octet-stream");
    }
}
