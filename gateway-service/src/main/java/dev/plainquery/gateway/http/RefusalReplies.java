package dev.plainquery.gateway.http;

import jakarta.ws.rs.core.Response;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;

public final class RefusalReplies {
    @ServerExceptionMapper
    public Response refused(Refusal refusal) {
        return refusal.response();
    }
}
