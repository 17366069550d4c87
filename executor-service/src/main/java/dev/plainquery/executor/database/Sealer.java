package dev.plainquery.executor.database;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Base64;
import java.util.Optional;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Seals passwords with AES-GCM. A sealed one opens only for the address that it was given for. */
final class Sealer {
    private static final int KEY_BYTES = 32;
    private static final int NONCE_BYTES = 12;
    private static final int TAG_BITS = 128;

    private final SecureRandom random = new SecureRandom();
    private final SecretKeySpec key;

    Sealer(String base64Key) {
        if (!base64Key.strip().matches("[A-Za-z0-9+/]{43}=?")) {
            throw new IllegalArgumentException(
                    "A sealing key must be " + KEY_BYTES + " bytes in Base64. Make one with: openssl rand -base64 32");
        }
        key = new SecretKeySpec(Base64.getDecoder().decode(base64Key.strip()), "AES");
    }

    String seal(String password, String address) {
        byte[] nonce = new byte[NONCE_BYTES];
        random.nextBytes(nonce);
        try {
            byte[] sealed =
                    cipher(Cipher.ENCRYPT_MODE, nonce, address).doFinal(password.getBytes(StandardCharsets.UTF_8));
            return Base64.getEncoder()
                    .encodeToString(ByteBuffer.allocate(NONCE_BYTES + sealed.length)
                            .put(nonce)
                            .put(sealed)
                            .array());
        } catch (GeneralSecurityException exception) {
            throw new IllegalStateException(exception);
        }
    }

    /** Empty when it was sealed with another key or for another address. */
    Optional<String> open(String sealed, String address) {
        byte[] bytes = Base64.getDecoder().decode(sealed);
        try {
            byte[] password = cipher(Cipher.DECRYPT_MODE, Arrays.copyOf(bytes, NONCE_BYTES), address)
                    .doFinal(bytes, NONCE_BYTES, bytes.length - NONCE_BYTES);
            return Optional.of(new String(password, StandardCharsets.UTF_8));
        } catch (AEADBadTagException mismatch) {
            return Optional.empty();
        } catch (GeneralSecurityException exception) {
            throw new IllegalStateException(exception);
        }
    }

    private Cipher cipher(int mode, byte[] nonce, String address) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(mode, key, new GCMParameterSpec(TAG_BITS, nonce));
        cipher.updateAAD(address.getBytes(StandardCharsets.UTF_8));
        return cipher;
    }
}
