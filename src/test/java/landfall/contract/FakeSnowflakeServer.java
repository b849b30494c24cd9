package landfall.contract;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.zip.GZIPInputStream;
import tools.jackson.jr.ob.JSON;

/// A loopback server that implements enough of Snowflake's HTTP protocol for the real driver to authenticate, execute
/// statements and upload files.
final class FakeSnowflakeServer implements AutoCloseable {
    static final String WRONG_PASSWORD = "not-the-password";
    static final String BLOCKED_PASSWORD = "from-elsewhere";

    final List<Map<?, ?>> loginRequests = new CopyOnWriteArrayList<>();
    final FakeSnowflakeEngine engine;
    private final HttpServer server;
    private final ExecutorService executor = Executors.newCachedThreadPool();
    private final Map<String, FakeSnowflakeEngine.ClientSession> sessions = new ConcurrentHashMap<>();

    FakeSnowflakeServer(Path stageDirectory) throws IOException, SQLException {
        // Without TCP_NODELAY, each response waits 40 ms for a delayed ACK.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        engine = new FakeSnowflakeEngine(stageDirectory);
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setExecutor(executor);
        server.createContext("/", this::handleRequest);
        server.start();
    }

    String getUrl() {
        return "jdbc:snowflake://127.0.0.1:" + server.getAddress().getPort()
                + "/?account=test&db=DB&warehouse=WH&user=ann&ssl=off&disablePlatformDetection=true&disableOCSPChecks=true&CLIENT_TELEMETRY_ENABLED=false&maxHttpRetries=1";
    }

    private void handleRequest(HttpExchange exchange) throws IOException {
        try (exchange) {
            boolean isGzipped = "gzip".equals(exchange.getRequestHeaders().getFirst("Content-Encoding"));
            byte[] body = (isGzipped ? new GZIPInputStream(exchange.getRequestBody()) : exchange.getRequestBody())
                    .readAllBytes();
            Map<String, Object> response;
            try {
                response = Map.of(
                        "success",
                        true,
                        "data",
                        createResponseData(exchange, body.length == 0 ? Map.of() : JSON.std.mapFrom(body)));
            } catch (SQLException | RuntimeException e) {
                String errorCode = e instanceof SQLException sqlException && sqlException.getErrorCode() > 0
                        ? String.valueOf(sqlException.getErrorCode())
                        : "001003";
                response = Map.of(
                        "success",
                        false,
                        "code",
                        errorCode,
                        "message",
                        String.valueOf(e.getMessage()),
                        "data",
                        Map.of("sqlState", "42000", "errorCode", errorCode, "queryId", ""));
            }
            byte[] bytes = JSON.std.asBytes(response);
            exchange.getResponseHeaders().set("Content-Type", "application/json");
            exchange.sendResponseHeaders(200, bytes.length);
            exchange.getResponseBody().write(bytes);
        }
    }

    private Map<String, Object> createResponseData(HttpExchange exchange, Map<String, Object> request)
            throws SQLException, IOException {
        String path = exchange.getRequestURI().getPath();
        if (path.endsWith("/login-request")) {
            return handleLogin((Map<?, ?>) request.get("data"));
        }
        if (!path.endsWith("/query-request")) {
            return Map.of();
        }
        Map<Integer, Object> parameters = new TreeMap<>();
        if (request.get("bindings") instanceof Map<?, ?> bindings) {
            bindings.forEach((parameterIndex, binding) ->
                    parameters.put(Integer.valueOf((String) parameterIndex), ((Map<?, ?>) binding).get("value")));
        }
        String token = exchange.getRequestHeaders().getFirst("Authorization").replaceAll(".*\"(.*)\"", "$1");
        return sessions.get(token)
                .handleStatement(
                        (String) request.get("sqlText"),
                        new ArrayList<>(parameters.values()),
                        Boolean.TRUE.equals(request.get("describeOnly")));
    }

    private Map<String, Object> handleLogin(Map<?, ?> loginRequest) throws SQLException {
        loginRequests.add(loginRequest);
        if (WRONG_PASSWORD.equals(loginRequest.get("PASSWORD"))) {
            throw new SQLException("Incorrect username or password was specified.", "08001", 390_100);
        }
        if (BLOCKED_PASSWORD.equals(loginRequest.get("PASSWORD"))) {
            throw new SQLException("This address is not allowed to access Snowflake.", "08001", 390_422);
        }
        String token = UUID.randomUUID().toString();
        sessions.put(token, engine.new ClientSession());
        return Map.of(
                "token",
                token,
                "masterToken",
                token,
                "sessionId",
                sessions.size(),
                "serverVersion",
                "9.0.0",
                "masterValidityInSeconds",
                14_400,
                "parameters",
                List.of(
                        Map.of("name", "AUTOCOMMIT", "value", true),
                        Map.of("name", "CLIENT_TELEMETRY_ENABLED", "value", false)),
                "sessionInfo",
                Map.of("databaseName", "DB", "schemaName", "PUBLIC", "warehouseName", "WH"));
    }

    @Override
    public void close() throws SQLException {
        server.stop(0);
        executor.shutdown();
        engine.close();
    }
}
