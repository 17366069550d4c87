package dev.plainquery.system.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.plainquery.system.SharedProduct;
import dev.plainquery.testing.Api;
import jakarta.ws.rs.HttpMethod;
import jakarta.ws.rs.Path;
import java.lang.reflect.AnnotatedElement;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Walks every route of the OpenAPI document. A new route is taken to be an administrator's until it is listed here. */
class RoutesTest {
    private static final Api API = SharedProduct.withModel().api();
    private static final Parcels PARCELS = Parcels.connectedTo(API);
    private static final Set<String> FOR_ANYONE =
            Set.of("GET /sign-in", "GET /sign-in/endpoint", "POST /sign-in/token");
    private static final Pattern OWNED =
            Pattern.compile("\\w+ (/queries/.*|/database/conversation/(history|stats|clear))");
    private static final Pattern FOR_ASKERS = Pattern.compile(
            OWNED + "|GET /me|POST /(queries|database/(query|query-and-execute|execute-sql|conversation/import))");
    private static final Pattern FOR_ROLES = Pattern.compile(
            FOR_ASKERS
                    + "|GET /queries|POST /mcp|\\w+ /saved-questions.*|GET /connections(/\\{name}(/(catalog|field-mappings|search|suggestions|join-path))?)?");

    private final Api owner = Parcels.courier(API, 1);
    private final Api.Response owned =
            owner.execute(PARCELS.connection(), "SELECT id FROM parcel").requireSuccess();
    private final List<String> routes = API.withKey(null)
            .get("/q/openapi?format=json")
            .json()
            .get("paths")
            .propertyStream()
            .flatMap(path -> path.getValue()
                    .propertyStream()
                    .filter(operation -> !operation.getKey().equals("parameters"))
                    .map(operation -> operation.getKey().toUpperCase(Locale.ROOT) + " " + path.getKey()))
            .toList();

    @Test
    void theDocumentListsExactlyTheRoutesThatTheGatewayServes() {
        Set<String> served = new ClassFileImporter()
                .importPackages("dev.plainquery.gateway").stream()
                        .filter(type -> type.isAnnotatedWith(Path.class))
                        .flatMap(type -> Arrays.stream(type.reflect().getMethods()))
                        .flatMap(method -> Arrays.stream(method.getAnnotations())
                                .map(mark -> mark.annotationType().getAnnotation(HttpMethod.class))
                                .filter(Objects::nonNull)
                                .map(verb -> verb.value() + " "
                                        + (pathOf(method.getDeclaringClass()) + pathOf(method)).replaceAll("/+", "/")))
                        .collect(Collectors.toSet());

        assertThat(routes).isNotEmpty().containsExactlyInAnyOrderElementsOf(served);
    }

    @Test
    void noKeyAndAWrongKeyOpenNothing() {
        for (Api stranger : List.of(API.withKey(null), API.withKey("pq_wrong"))) {
            assertThat(routes).filteredOn(route -> !FOR_ANYONE.contains(route)).allSatisfy(route -> {
                Api.Response reply = call(stranger, route);
                assertThat(reply.status()).as(route).isEqualTo(401);
                assertThat(reply.headers().firstValue("WWW-Authenticate")).contains("Bearer");
            });
        }
    }

    @Test
    void anotherCallerFindsNoQueryAndNoConversation() {
        for (Api other : List.of(Parcels.courier(API, 1), API)) {
            assertThat(routes)
                    .filteredOn(OWNED.asMatchPredicate())
                    .hasSize(9)
                    .allSatisfy(route ->
                            assertThat(call(other, route).status()).as(route).isEqualTo(404));
        }
        assertThat(call(owner, "GET /queries/{id}").status()).isEqualTo(200);
        assertThat(call(owner, "GET /database/conversation/history").status()).isEqualTo(200);
    }

    @Test
    void anOrdinaryKeyAdministersNothingAndSeesOnlyItsOwn() {
        Api other = Parcels.courier(API, 2);

        assertThat(routes).filteredOn(route -> !FOR_ANYONE.contains(route)).allSatisfy(route -> {
            Api.Response reply = call(other, route);
            assertThat(reply.status() == 403)
                    .as(route + ": " + reply.body())
                    .isEqualTo(!FOR_ROLES.matcher(route).matches());
            assertThat(reply.status()).as(route + ": " + reply.body()).isLessThan(500);
            assertThat(reply.body()).doesNotContain("wage", owned.text("/query_id"));
        });
    }

    @Test
    void aDelegateKeyOnlyAsks() {
        Api delegate = API.withKey(API.post("/keys", Map.of("name", "backend", "acts_as", List.of("courier")))
                .text("/key"));
        Api.Response answer = delegate.post(
                "/database/execute-sql",
                PARCELS.request(
                        "sql_query",
                        "SELECT sum(kg) AS kg FROM parcel",
                        "on_behalf_of",
                        Map.of(
                                "user",
                                "second",
                                "role",
                                "courier",
                                "attributes",
                                Map.of("tenant", 2, "unused", "private-attribute"))));

        assertThat(answer.text("/data/0/kg")).isEqualTo("9");
        assertThat(answer.body()).doesNotContain("private-attribute");
        assertThat(delegate.get("/queries/" + answer.text("/query_id")).status())
                .isEqualTo(200);
        assertThat(routes)
                .filteredOn(route -> !FOR_ANYONE.contains(route)
                        && !FOR_ASKERS.matcher(route).matches())
                .allSatisfy(route ->
                        assertThat(call(delegate, route).status()).as(route).isEqualTo(403));
    }

    @Test
    void aKeyIsShownOnceAndStopsWorkingWhenRevoked() {
        Api.Response issued = API.post("/keys", Map.of("name", "brief", "role", "courier"));
        Api holder = API.withKey(issued.text("/key"));
        assertThat(holder.get("/me").text("/role")).isEqualTo("courier");
        assertThat(API.get("/keys").body()).contains(issued.text("/id")).doesNotContain(issued.text("/key"));

        API.delete("/keys/" + issued.text("/id")).requireSuccess();

        assertThat(holder.get("/me").status()).isEqualTo(401);
    }

    @Test
    void noKeyOfTheApiOpensAnInternalRoute() {
        assertThat(API.get("/internal/executor/connections").status()).isEqualTo(404);
    }

    private Api.Response call(Api caller, String route) {
        String[] parts = route.split(" ", 2);
        String path = parts[1].replace("{name}", PARCELS.connection())
                .replace("{role}", "courier")
                .replace("{list}", "glossary")
                .replace(
                        "{id}",
                        parts[1].startsWith("/queries")
                                ? owned.text("/query_id")
                                : UUID.randomUUID().toString());
        String query = path.contains("conversation") ? "?session_id=" + owned.text("/session_id") : "";
        return caller.send(parts[0], path + query, parts[0].startsWith("P") ? "{}" : "");
    }

    private static String pathOf(AnnotatedElement element) {
        Path path = element.getAnnotation(Path.class);
        return path == null ? "" : "/" + path.value();
    }
}
