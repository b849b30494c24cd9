package landfall.storage;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.HexFormat;
import landfall.base.LandfallException;
import landfall.base.MessageFormatter;
import landfall.base.ParallelTasks;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.S3Exception;

/// Streams one version of an S3 object. A failed read is resumed from the current offset. Exceptions are unchecked,
/// so that no caller reports a network failure as a damaged file.
final class S3Stream extends InputStream {
    private static final int MAX_ATTEMPTS = 5;
    private static final Duration BASE_RETRY_DELAY = Duration.ofMillis(100);

    private final S3File file;
    private final DataFile.Stamp stamp;
    private final MessageDigest digest = DigestUtils.getSha256Digest();
    private @Nullable ResponseInputStream<GetObjectResponse> body;
    private long position;

    S3Stream(S3File file, DataFile.Stamp stamp) {
        this.file = file;
        this.stamp = stamp;
    }

    @Override
    public int read() {
        byte[] singleByte = new byte[1];
        return read(singleByte, 0, 1) < 0 ? -1 : singleByte[0] & 0xff;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) {
        if (length == 0 || position == stamp.size()) {
            return length == 0 ? 0 : -1;
        }
        for (int attempt = 1; ; attempt++) {
            try {
                return readOnce(buffer, offset, length);
            } catch (S3Exception e) {
                throw e.statusCode() == 412 || e.statusCode() == 404 || e.statusCode() == 416
                        ? file.changedWhileRead()
                        : S3Gateway.translateException(file.settings, "Could not read " + file.address, e);
            } catch (IOException | UncheckedIOException | SdkClientException e) {
                close();
                if (attempt == MAX_ATTEMPTS) {
                    throw S3Gateway.translateException(
                            file.settings,
                            "Could not read " + file.address + " past byte " + MessageFormatter.formatNumber(position),
                            e);
                }
                ParallelTasks.sleep(BASE_RETRY_DELAY.multipliedBy((1L << (attempt - 1)) - 1));
            }
        }
    }

    private int readOnce(byte[] buffer, int offset, int length) throws IOException {
        if (body == null) {
            body = openResponseStream();
        }
        int bytesRead = body.read(buffer, offset, length);
        if (bytesRead < 0) {
            throw new IOException("the connection was closed before the end of the object.");
        }
        digest.update(buffer, offset, bytesRead);
        position += bytesRead;
        if (position == stamp.size()) {
            file.sha256ByStamp.put(stamp, HexFormat.of().formatHex(digest.digest()));
        }
        return bytesRead;
    }

    private ResponseInputStream<GetObjectResponse> openResponseStream() {
        ResponseInputStream<GetObjectResponse> responseStream = S3Gateway.getClient(file.settings)
                .getObject(request -> request.bucket(file.address.bucket())
                        .key(file.address.key())
                        .ifMatch(stamp.version())
                        .range(position == 0 ? null : "bytes=" + position + "-"));
        // Some servers ignore the `If-Match` and `Range` headers, so the response is verified.
        GetObjectResponse response = responseStream.response();
        boolean eTagMatches = S3Gateway.quoteETag(response.eTag()).equals(stamp.version());
        if (!eTagMatches
                || (position > 0 && !String.valueOf(response.contentRange()).startsWith("bytes " + position + "-"))) {
            responseStream.abort();
            throw eTagMatches
                    ? LandfallException.failed("The read of " + file.address + " was interrupted at byte "
                            + MessageFormatter.formatNumber(position)
                            + ", and the server ignored the Range request to resume it.")
                    : file.changedWhileRead();
        }
        return responseStream;
    }

    @Override
    public void close() {
        if (body != null) {
            body.abort();
            body = null;
        }
    }
}
