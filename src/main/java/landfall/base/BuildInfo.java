package landfall.base;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/// Version and licence information of this build.
public final class BuildInfo {
    private BuildInfo() {}

    /// Returns the licence texts of Landfall and its bundled libraries.
    public static String readLicences() {
        try (InputStream in = requireNonNull(BuildInfo.class.getResourceAsStream("/landfall/licences.txt"))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static String getVersion() {
        return requireNonNullElse(BuildInfo.class.getPackage().getImplementationVersion(), "(development build)");
    }
}
