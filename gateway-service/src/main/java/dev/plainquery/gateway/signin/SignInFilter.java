package dev.plainquery.gateway.signin;

import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.runtime.http.Internal;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ResourceInfo;
import java.lang.reflect.AnnotatedElement;
import java.util.List;
import java.util.Objects;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;

/** Stands before every public endpoint, so that a new one is closed until it is marked otherwise. */
@Singleton
public final class SignInFilter {
    /** Filters are made before the settings can be read. */
    private final Provider<Credentials> credentials;

    private final SignedIn signedIn;

    SignInFilter(Provider<Credentials> credentials, SignedIn signedIn) {
        this.credentials = credentials;
        this.signedIn = signedIn;
    }

    @ServerRequestFilter
    public void admit(ContainerRequestContext request, ResourceInfo endpoint) {
        List<AnnotatedElement> marked = List.of(endpoint.getResourceMethod(), endpoint.getResourceClass());
        Audience audience = marked.stream()
                .map(element -> element.getAnnotation(OpenTo.class))
                .filter(Objects::nonNull)
                .map(OpenTo::value)
                .findFirst()
                .orElse(Audience.ADMINISTRATORS);
        if (audience == Audience.ANYONE
                || marked.stream().anyMatch(element -> element.isAnnotationPresent(Internal.class))) {
            return;
        }
        Identity identity = credentials.get().verify(request.getHeaderString("Authorization"));
        if (identity.role() == null && audience != Audience.ASKERS) {
            throw new FailureException(ErrorCode.FORBIDDEN, "A delegate key may only ask questions.");
        }
        if (audience == Audience.ADMINISTRATORS && !identity.isAdministrator()) {
            throw new FailureException(ErrorCode.FORBIDDEN, "Only an administrator may do this.");
        }
        signedIn.as(identity);
    }
}
