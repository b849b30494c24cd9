package landfall.catalog;

import java.util.Optional;

/// Stores the secrets of saved connections.
public interface Keychain {
    Optional<String> findSecret(String account);

    /// Stores `secret` under `account`. Returns false if no keychain is available.
    boolean storeSecret(String account, String secret);

    void deleteSecret(String account);
}
