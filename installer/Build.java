import java.io.IOException;
import java.lang.module.ModuleFinder;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Turns target/landfall.jar into an app image and this system's installers, under target/installer. Arguments name the
/// kinds to make (deb, rpm, dmg, msi), or "image" for the app image alone.
public final class Build {
    private enum Os {
        LINUX("png", "bin", "lib/app", "lib/runtime", "deb", "rpm"),
        MAC("icns", "Contents/MacOS", "Contents/app", "Contents/runtime/Contents/Home", "dmg"),
        WINDOWS("ico", "", "app", "runtime", "msi");

        final String icon;
        final String launchers;
        final String app;
        final String runtime;
        final List<String> installers;

        Os(String icon, String launchers, String app, String runtime, String... installers) {
            this.icon = "icons/landfall." + icon;
            this.launchers = launchers;
            this.app = app;
            this.runtime = runtime;
            this.installers = List.of(installers);
        }
    }

    private static final String OS_NAME = System.getProperty("os.name");
    private static final Os OS =
            OS_NAME.startsWith("Windows") ? Os.WINDOWS : OS_NAME.startsWith("Mac") ? Os.MAC : Os.LINUX;
    private static final boolean ARM = System.getProperty("os.arch").equals("aarch64");

    private static final Path OUTPUT_DIRECTORY = Path.of("target", "installer").toAbsolutePath();
    private static final Path IMAGE = OUTPUT_DIRECTORY.resolve(OS == Os.MAC ? "Landfall.app" : "Landfall");
    /// Windows and macOS ignore letter case, so there this launcher has another name, and bin/landfall calls it.
    private static final String COMMAND_LINE = OS == Os.LINUX ? "landfall" : "landfall-cli";

    private static final List<String> ASSOCIATIONS = List.of(
            "--file-associations", "installer/csv.properties", "--file-associations", "installer/tsv.properties");
    /// What jdeps finds in the jar, and then what is only looked up by name. One exists only on Windows.
    private static final String MODULES = Stream.of(
                    "java.desktop,java.logging,java.management,java.naming,java.net.http,java.rmi,java.security.jgss,java.sql",
                    "java.xml,jdk.httpserver,jdk.jfr,jdk.net,jdk.security.auth,jdk.unsupported",
                    "jdk.charsets,jdk.crypto.mscapi,jdk.localedata,jdk.management,jdk.naming.dns")
            .flatMap(names -> Stream.of(names.split(",")))
            .filter(name -> ModuleFinder.ofSystem().find(name).isPresent())
            .collect(Collectors.joining(","));
    /// The start-up cache holds the jar's time, which landfall.Main puts back after an installer has changed it.
    private static final long JAR_TIME = Instant.parse("2026-01-01T00:00:00Z").toEpochMilli();

    private static final List<String> JVM_OPTIONS = List.of(
            "-Xmx1g",
            // About 20 times the default thresholds, so that C2 compiles the per-row code before the start-up code.
            "-XX:Tier4InvocationThreshold=100000",
            "-XX:Tier4MinInvocationThreshold=20000",
            "-XX:Tier4CompileThreshold=300000",
            "-XX:Tier4BackEdgeThreshold=400000",
            "--enable-native-access=ALL-UNNAMED",
            "--sun-misc-unsafe-memory-access=allow",
            // Otherwise the JVM reports an unusable cache on standard output, among the results.
            "-Xlog:disable",
            "-XX:+UnlockDiagnosticVMOptions",
            // Adapters are machine code for the building processor, and crash an older one.
            "-XX:-AOTAdapterCaching",
            // Profiles from the small training run make a large scan half as slow again.
            "-XX:-AOTReplayTraining");

    private Build() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        deleteRecursively(OUTPUT_DIRECTORY);
        Path input = Files.createDirectories(OUTPUT_DIRECTORY.resolve("input"));
        Path jar = Files.copy(Path.of("target", "landfall.jar"), input.resolve("landfall.jar"));
        String version;
        try (JarFile jarFile = new JarFile(jar.toFile())) {
            version = jarFile.getManifest().getMainAttributes().getValue("Implementation-Version");
        }
        // macOS takes no version that starts with 0.
        version = OS == Os.MAC
                ? version.replaceFirst("^0\\.", "1.0.").replaceFirst("^(\\d+\\.\\d+\\.\\d+).*", "$1")
                : version;
        removeForeignNativeLibraries(jar);
        buildImage(input, version);
        deleteRecursively(input);
        createAotCache();
        for (String kind : args.length == 0 ? OS.installers : List.of(args)) {
            if (!kind.equals("image")) {
                buildInstaller(kind, version);
            }
        }
    }

    /// Removes the native libraries of other platforms from `jar`, and moves DuckDB's beside it, where its driver
    /// finds it without unpacking it at every start.
    private static void removeForeignNativeLibraries(Path jar) throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(jar);
                Stream<Path> entries = Files.walk(zip.getPath("/"))) {
            for (Path entry : entries.filter(Files::isRegularFile).toList()) {
                String name = entry.toString().toLowerCase(Locale.ROOT);
                if (!name.matches(".*\\.(so(_\\w+)?|dll|dylib|jnilib|a)")) {
                    continue;
                }
                if (!isForThisSystem(name)) {
                    Files.delete(entry);
                } else if (name.startsWith("/libduckdb")) {
                    Files.move(entry, jar.resolveSibling(entry.getFileName().toString()));
                }
            }
        }
    }

    private static boolean isForThisSystem(String name) {
        Os os = name.matches(".*(\\.dll|_windows_\\w+)")
                ? Os.WINDOWS
                : name.matches(".*(osxkeychain.so|\\.dylib|\\.jnilib|_macos_\\w+)") ? Os.MAC : Os.LINUX;
        boolean isOtherPlatform =
                name.matches(".*(bsd|sunos|aix|musl|ppc|s390|mips|riscv|loong|sparc|i386|[/-]arm(el)?/|x86/).*");
        return os == OS && !isOtherPlatform && !name.matches(ARM ? ".*(amd64|x86[-_]64).*" : ".*(arm64|aarch_?64).*");
    }

    private static void buildImage(Path input, String version) throws IOException, InterruptedException {
        List<String> command = createJpackageCommand("app-image", version);
        command.addAll(List.of("--input", input.toString(), "--main-jar", "landfall.jar"));
        command.addAll(List.of("--add-modules", MODULES));
        command.addAll(
                List.of("--jlink-options", "--strip-debug --no-man-pages --no-header-files --include-locales=en"));
        if (OS != Os.LINUX) {
            command.addAll(List.of("--add-launcher", COMMAND_LINE + "=installer/command-line.properties"));
        }
        List<String> options = new ArrayList<>(JVM_OPTIONS);
        options.addAll(List.of("-XX:AOTCache=$APPDIR/landfall.aot", "-Dlandfall.jarTime=" + JAR_TIME));
        options.forEach(option -> command.addAll(List.of("--java-options", option)));
        if (OS == Os.MAC) {
            // These go into the image's Info.plist, so the .dmg would be too late for them.
            command.addAll(List.of("--mac-package-identifier", "landfall.Landfall"));
            command.addAll(ASSOCIATIONS);
        }
        runProcess(command, Map.of());
        switch (OS) {
            case LINUX -> {
                addScript(options);
                copyIntoImage("linux/register", "lib");
                copyIntoImage("linux/landfall.desktop", "lib");
            }
            case MAC -> copyIntoImage("macos/landfall", "Contents/Resources/bin");
            case WINDOWS -> copyIntoImage("windows/landfall.cmd", "bin");
        }
    }

    /// Linux's own launcher first asks dpkg and rpm who owns it, which takes longer than starting Java.
    private static void addScript(List<String> options) throws IOException {
        Path script = copyIntoImage("linux/landfall", "bin");
        Files.writeString(
                script,
                Files.readString(script)
                        .replace(
                                "JVM_OPTIONS",
                                options.stream()
                                        .map(option -> '"' + option + '"')
                                        .collect(Collectors.joining(" "))));
    }

    private static Path copyIntoImage(String file, String imageDirectory) throws IOException {
        Path source = Path.of("installer", file);
        Path copy = Files.createDirectories(IMAGE.resolve(imageDirectory)).resolve(source.getFileName());
        return Files.copy(source, copy, StandardCopyOption.COPY_ATTRIBUTES);
    }

    /// Runs the product once, so that the classes it needs are loaded and linked ahead of every later start.
    private static void createAotCache() throws IOException, InterruptedException {
        Path app = IMAGE.resolve(OS.app);
        Path home = OUTPUT_DIRECTORY.resolve("training");
        Files.setLastModifiedTime(app.resolve("landfall.jar"), FileTime.fromMillis(JAR_TIME));
        boolean needsDisplay =
                OS == Os.LINUX && System.getenv("DISPLAY") == null && Files.exists(Path.of("/usr/bin/xvfb-run"));
        List<String> command = new ArrayList<>(needsDisplay ? List.of("xvfb-run", "--auto-servernum") : List.of());
        command.add(IMAGE.resolve(OS.runtime).resolve("bin/java").toString());
        command.addAll(JVM_OPTIONS);

        command.addAll(List.of(
                "-XX:AOTCacheOutput=" + app.resolve("landfall.aot"),
                "-Djava.library.path=" + app,
                "-cp",
                app.resolve("landfall.jar").toString(),
                "landfall.AotTrainingRun"));
        runProcess(command, Map.of("LANDFALL_HOME", home.toString()));
        deleteRecursively(home);
        // The JVM silently ignores an incompatible cache. With AOTMode=on it fails instead, and so does the build.
        runProcess(
                List.of(IMAGE.resolve(OS.launchers).resolve(COMMAND_LINE).toString(), "--version"),
                Map.of("_JAVA_OPTIONS", "-XX:AOTMode=on"));
    }

    private static void buildInstaller(String kind, String version) throws IOException, InterruptedException {
        List<String> command = createJpackageCommand(kind, version);
        command.addAll(List.of("--app-image", IMAGE.toString(), "--license-file", "LICENSE"));
        if (OS == Os.LINUX) {
            // jpackage's own templates take the default for .csv, and depend on the building machine's package names.
            command.addAll(List.of("--linux-package-name", "landfall", "--resource-dir", "installer/linux/package"));
        } else if (OS == Os.WINDOWS) {
            command.addAll(List.of("--win-per-user-install", "--win-menu", "--win-menu-group", "Landfall"));
            // The default is the user's data folder, which an uninstall or an upgrade would then delete.
            command.addAll(List.of("--install-dir", "LandfallApp"));
            // The same code in every release makes a new one replace the old.
            command.addAll(List.of("--win-upgrade-uuid", "6f0c3a52-8d1e-4b7a-9c44-2e5b7d91a0f3"));
            command.addAll(ASSOCIATIONS);
        }
        runProcess(command, Map.of());
    }

    private static List<String> createJpackageCommand(String type, String version) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "jpackage").toString());
        command.addAll(List.of("--type", type, "--dest", OUTPUT_DIRECTORY.toString(), "--icon", OS.icon));
        command.addAll(List.of("--name", "Landfall", "--vendor", "Landfall", "--app-version", version));
        command.addAll(List.of("--description", "Gets a delimited file into a database"));
        return command;
    }

    private static void runProcess(List<String> command, Map<String, String> environment)
            throws IOException, InterruptedException {
        ProcessBuilder process = new ProcessBuilder(command).inheritIO();
        process.environment().putAll(environment);
        if (process.start().waitFor() != 0) {
            throw new IOException("The command exited with a non-zero status: " + String.join(" ", command));
        }
    }

    private static void deleteRecursively(Path directory) throws IOException {
        if (Files.exists(directory)) {
            try (Stream<Path> files = Files.walk(directory)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    // Windows will not delete the launchers while they are read-only.
                    file.toFile().setWritable(true);
                    Files.delete(file);
                }
            }
        }
    }
}
