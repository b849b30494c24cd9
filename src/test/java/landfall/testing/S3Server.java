package landfall.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import landfall.base.ParallelTasks;
import landfall.storage.S3Settings;
import org.gaul.s3proxy.S3Proxy;
import org.gaul.s3proxy.auth.AuthenticationType;
import org.gaul.s3proxy.nio2blob.TransientNio2BlobStore;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.S3Object;

/// S3Proxy on 127.0.0.1, behind a TCP relay that can drop connections. All tests share one instance, and each uses its
/// own bucket.
public final class S3Server {
    private static S3Server instance;

    /// The first chunk of each request, starting with its request line and headers, since the last `createBucket`
    /// call.
    public final List<String> requests = new CopyOnWriteArrayList<>();

    public final S3Settings settings;
    /// Connects directly to S3Proxy, not through the relay, to set up and inspect buckets.
    private final S3Client client;

    private final AtomicInteger bucketCounter = new AtomicInteger();
    private final AtomicInteger remainingDisconnects = new AtomicInteger();
    private volatile long disconnectAfterBytes;
    private volatile Runnable onDisconnect = () -> {};

    private S3Server() throws Exception {
        assertThat(System.getenv("AWS_EC2_METADATA_DISABLED"))
                .as("AWS_EC2_METADATA_DISABLED, which pom.xml sets for the tests along with dummy credentials")
                .isEqualTo("true");

        S3Proxy proxy = S3Proxy.builder()
                .blobStore(new TransientNio2BlobStore())
                .endpoint(URI.create("http://127.0.0.1:0"))
                .awsAuthentication(AuthenticationType.AWS_V4, "test-key", "test-secret")
                .build();
        proxy.start();
        client = S3Client.builder()
                .endpointOverride(URI.create("http://127.0.0.1:" + proxy.getPort()))
                .forcePathStyle(true)
                .region(Region.US_EAST_1)
                .credentialsProvider(() -> AwsBasicCredentials.create("test-key", "test-secret"))
                .httpClient(UrlConnectionHttpClient.create())
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .build();
        InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
        ServerSocket relaySocket = new ServerSocket(0, 50, loopback);
        settings = new S3Settings("", "us-east-1", "http://127.0.0.1:" + relaySocket.getLocalPort());
        // Make the relay the default endpoint, so that no request reaches another host even if a test omits the
        // endpoint.
        System.setProperty("aws.endpointUrl", settings.endpoint());
        runInBackground(() -> {
            while (true) {
                relayConnection(relaySocket.accept(), new Socket(loopback, proxy.getPort()));
            }
        });
    }

    public static synchronized S3Server getInstance() {
        try {
            instance = instance == null ? new S3Server() : instance;
        } catch (Exception e) {
            throw new AssertionError(e);
        }
        instance.settings.save();
        return instance;
    }

    private interface ThrowingRunnable {
        void run() throws IOException;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Each task ends when its socket closes, so the result is not needed.
    private static void runInBackground(ThrowingRunnable task) {
        ParallelTasks.startTask(() -> {
            task.run();
            return null;
        });
    }

    private void relayConnection(Socket clientSocket, Socket serverSocket) throws IOException {
        clientSocket.setTcpNoDelay(true);
        serverSocket.setTcpNoDelay(true);
        AtomicLong responseByteCount = new AtomicLong();
        runInBackground(() -> {
            try (clientSocket;
                    serverSocket) {
                byte[] buffer = new byte[1 << 16];
                for (int bytesRead; (bytesRead = clientSocket.getInputStream().read(buffer)) > 0; ) {
                    String text = new String(buffer, 0, bytesRead, ISO_8859_1);
                    if (text.matches("(?s)(GET|HEAD|PUT|POST|DELETE) /.*")) {
                        requests.add(text);
                        responseByteCount.set(0);
                    }
                    serverSocket.getOutputStream().write(buffer, 0, bytesRead);
                }
            }
        });
        runInBackground(() -> {
            try (clientSocket;
                    serverSocket) {
                byte[] buffer = new byte[1 << 13];
                for (int bytesRead; (bytesRead = serverSocket.getInputStream().read(buffer)) > 0; ) {
                    if (responseByteCount.addAndGet(bytesRead) > disconnectAfterBytes
                            && remainingDisconnects.getAndUpdate(n -> Math.max(0, n - 1)) > 0) {
                        onDisconnect.run();
                        return;
                    }
                    clientSocket.getOutputStream().write(buffer, 0, bytesRead);
                }
            }
        });
    }

    /// Drops the connection of the next `disconnectCount` responses that exceed `afterBytes`, and runs `callback`
    /// just before each disconnect.
    public void injectDisconnects(int disconnectCount, long afterBytes, Runnable callback) {
        disconnectAfterBytes = afterBytes;
        onDisconnect = callback;
        remainingDisconnects.set(disconnectCount);
    }

    public String createBucket() {
        remainingDisconnects.set(0);
        requests.clear();
        String bucket = "bucket-" + bucketCounter.incrementAndGet();
        client.createBucket(request -> request.bucket(bucket));
        return bucket;
    }

    /// Uploads `bytes` and returns the object's `s3://` URI.
    public String putObject(String bucket, String key, byte[] bytes) {
        client.putObject(request -> request.bucket(bucket).key(key), RequestBody.fromBytes(bytes));
        return "s3://" + bucket + "/" + key;
    }

    public byte[] getObjectBytes(String bucket, String key) {
        return client.getObjectAsBytes(request -> request.bucket(bucket).key(key))
                .asByteArray();
    }

    public List<String> listKeys(String bucket) {
        return client.listObjectsV2Paginator(request -> request.bucket(bucket)).contents().stream()
                .map(S3Object::key)
                .sorted()
                .toList();
    }
}
