package landfall.catalog;

import com.github.javakeyring.Keyring;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// The operating system's credential store: Windows Credential Manager, the macOS keychain, or the Secret Service on
/// Linux.
public final class SystemKeychain implements Keychain {
    private static final String SERVICE = "Landfall";

    @FunctionalInterface
    private interface KeyringOperation {
        @Nullable String apply(Keyring keyring) throws Exception;
    }

    @Override
    public Optional<String> findSecret(String account) {
        return callKeyring(keyring -> keyring.getPassword(SERVICE, account));
    }

    @Override
    public boolean storeSecret(String account, String secret) {
        return callKeyring(keyring -> {
                    keyring.setPassword(SERVICE, account, secret);
                    return keyring.getPassword(SERVICE, account);
                })
                .filter(secret::equals)
                .isPresent();
    }

    @Override
    public void deleteSecret(String account) {
        callKeyring(keyring -> {
            keyring.deletePassword(SERVICE, account);
            return null;
        });
    }

    /// Applies `operation` and returns empty on any exception. The library throws the same way for a missing
    /// keychain, a locked keychain and a missing entry; in each case the caller prompts the user.
    private static Optional<String> callKeyring(KeyringOperation operation) {
        try (Keyring keyring = Keyring.create()) {
            return Optional.ofNullable(operation.apply(keyring));
        } catch (Exception _) {
            return Optional.empty();
        }
    }
}
