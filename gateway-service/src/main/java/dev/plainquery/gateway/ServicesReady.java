package dev.plainquery.gateway;

import dev.plainquery.gateway.signin.SignInSettings;
import dev.plainquery.runtime.RuntimeSettings;
import dev.plainquery.runtime.http.Service;
import jakarta.inject.Singleton;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;

/** A gateway is ready only when a question can be answered, which takes the other services. */
@Readiness
@Singleton
final class ServicesReady implements HealthCheck {
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(2);

    private final RuntimeSettings settings;
    private final List<Service> elsewhere;
    private final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .connectTimeout(LONGEST_WAIT)
            .build();

    ServicesReady(RuntimeSettings settings, SignInSettings signIn) {
        this.settings = settings;
        this.elsewhere = signIn.standalone() ? List.of() : List.of(Service.values());
    }

    @Override
    public HealthCheckResponse call() {
        Map<Service, CompletableFuture<Boolean>> probes =
                elsewhere.stream().collect(Collectors.toMap(service -> service, this::probe));
        String waitingFor = elsewhere.stream()
                .filter(service -> !Objects.requireNonNull(probes.get(service)).join())
                .map(Service::label)
                .collect(Collectors.joining(", "));
        var response = HealthCheckResponse.named("services");
        return (waitingFor.isEmpty()
                        ? response.up()
                        : response.withData("waiting_for", waitingFor).down())
                .build();
    }

    private CompletableFuture<Boolean> probe(Service service) {
        HttpRequest request = HttpRequest.newBuilder(service.url(settings).resolve("/q/health/ready"))
                .timeout(LONGEST_WAIT)
                .build();
        return client.sendAsync(request, HttpResponse.BodyHandlers.discarding())
                .thenApply(response -> response.statusCode() == 200)
                .exceptionally(unreachable -> false);
    }
}
