package dev.plainquery.sql.dialect.sqlserver;

import dev.plainquery.sql.dialect.engine.TrustedAuthorities;
import java.io.IOException;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.X509ExtendedTrustManager;

/** Trusts a connection's own authority. The driver builds this class by its name, and then checks nothing itself. */
public sealed class SqlServerAuthority extends X509ExtendedTrustManager {
    private final X509ExtendedTrustManager authority;

    public SqlServerAuthority(String pem) throws GeneralSecurityException, IOException {
        this.authority = (X509ExtendedTrustManager) TrustedAuthorities.of(pem)[0];
    }

    /** Also requires that the certificate names the host. */
    public static final class AndHost extends SqlServerAuthority {
        public AndHost(String pem) throws GeneralSecurityException, IOException {
            super(pem);
        }

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String exchange, Socket socket)
                throws CertificateException {
            SSLParameters parameters = ((SSLSocket) socket).getSSLParameters();
            parameters.setEndpointIdentificationAlgorithm("HTTPS");
            ((SSLSocket) socket).setSSLParameters(parameters);
            super.checkServerTrusted(chain, exchange, socket);
        }
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String exchange, Socket socket)
            throws CertificateException {
        authority.checkServerTrusted(chain, exchange, socket);
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String exchange, SSLEngine engine)
            throws CertificateException {
        throw unexpected();
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String exchange) throws CertificateException {
        throw unexpected();
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String exchange, Socket socket)
            throws CertificateException {
        throw unexpected();
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String exchange, SSLEngine engine)
            throws CertificateException {
        throw unexpected();
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String exchange) throws CertificateException {
        throw unexpected();
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
        return authority.getAcceptedIssuers();
    }

    private static CertificateException unexpected() {
        return new CertificateException("Only a server at the end of a socket can be checked.");
    }
}
