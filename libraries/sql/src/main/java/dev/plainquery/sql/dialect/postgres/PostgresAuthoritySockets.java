package dev.plainquery.sql.dialect.postgres;

import dev.plainquery.sql.dialect.engine.TrustedAuthorities;
import java.io.IOException;
import java.security.GeneralSecurityException;
import javax.net.ssl.SSLContext;
import org.postgresql.ssl.WrappedFactory;

/** Sockets that trust a connection's own authority. The driver builds this class by its name. */
public final class PostgresAuthoritySockets extends WrappedFactory {
    public PostgresAuthoritySockets(String pem) throws GeneralSecurityException, IOException {
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, TrustedAuthorities.of(pem), null);
        factory = context.getSocketFactory();
    }
}
