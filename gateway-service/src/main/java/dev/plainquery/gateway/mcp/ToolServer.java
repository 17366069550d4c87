package dev.plainquery.gateway.mcp;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.Failure;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.json.Json;
import dev.plainquery.events.query.Status;
import dev.plainquery.gateway.answers.Answer;
import dev.plainquery.gateway.http.Fields;
import dev.plainquery.gateway.signin.Identity;
import dev.plainquery.runtime.observe.WithoutMessages;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.json.schema.jackson2.DefaultJsonSchemaValidator;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpStatelessServerFeatures.SyncToolSpecification;
import io.modelcontextprotocol.server.McpStatelessServerHandler;
import io.modelcontextprotocol.spec.McpError;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCRequest;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCResponse;
import io.modelcontextprotocol.spec.McpStatelessServerTransport;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** Puts the tools behind the MCP library, which speaks the protocol and checks arguments against their schemas. */
@Singleton
final class ToolServer {
    private static final Logger LOG = Logger.getLogger(ToolServer.class);
    private static final String IDENTITY = "identity";

    /** The protocol spells its names in camel case. */
    private final McpJsonMapper mapper = new JacksonMcpJsonMapper(new ObjectMapper());

    private final Tools tools;
    private final Inlet inlet = new Inlet();

    record Definitions(String instructions, List<McpSchema.Tool> tools) {}

    /** The library hands its handler to a transport; the transport here is {@link McpResource}. */
    private static final class Inlet implements McpStatelessServerTransport {
        private @Nullable McpStatelessServerHandler handler;

        @Override
        public void setMcpHandler(McpStatelessServerHandler given) {
            handler = given;
        }

        @Override
        public Mono<Void> closeGracefully() {
            return Mono.empty();
        }
    }

    ToolServer(Tools tools, @ConfigProperty(name = "quarkus.application.version") String version) throws IOException {
        this.tools = tools;
        Definitions definitions = mapper.readValue(DataFiles.text(ToolServer.class, "tools.json"), Definitions.class);
        McpServer.sync(inlet)
                .serverInfo("plainquery", version)
                .instructions(definitions.instructions())
                .capabilities(
                        McpSchema.ServerCapabilities.builder().tools(false).build())
                .jsonMapper(mapper)
                .jsonSchemaValidator(new DefaultJsonSchemaValidator())
                .immediateExecution(true)
                .tools(definitions.tools().stream()
                        .map(tool -> new SyncToolSpecification(tool, this::call))
                        .toList())
                .build();
    }

    /** Empty for a notification, which has no reply. */
    Optional<byte[]> handle(Identity identity, ObjectNode message) {
        try {
            if (!(McpSchema.deserializeJsonRpcMessage(mapper, Json.write(message)) instanceof JSONRPCRequest request)) {
                return Optional.empty();
            }
            JSONRPCResponse response = Objects.requireNonNull(inlet.handler)
                    .handleRequest(McpTransportContext.create(Map.of(IDENTITY, identity)), request)
                    .onErrorResume(
                            McpError.class,
                            error -> Mono.just(JSONRPCResponse.error(request.id(), error.getJsonRpcError())))
                    .block();
            return Optional.of(mapper.writeValueAsBytes(response));
        } catch (IOException | IllegalArgumentException malformed) {
            throw Fields.invalid("The body is not a JSON-RPC message.");
        }
    }

    /** A failure is a result, so that the agent can read it and try something else. */
    private CallToolResult call(McpTransportContext context, CallToolRequest request) {
        try {
            ObjectNode arguments = Json.MAPPER.valueToTree(Objects.requireNonNullElse(request.arguments(), Map.of()));
            Object result = tools.call((Identity) context.get(IDENTITY), request.name(), arguments);
            return resultOf(result, result instanceof Answer answer && answer.status() == Status.FAILED);
        } catch (FailureException refused) {
            return resultOf(Map.of("error", refused.failure()), true);
        } catch (RuntimeException unexpected) {
            LOG.error("A tool failed", WithoutMessages.of(unexpected));
            return resultOf(
                    Map.of(
                            "error",
                            new Failure(ErrorCode.INTERNAL_ERROR, "Plainquery could not finish the request.", null)),
                    true);
        }
    }

    /** As text, so that numbers keep every digit. */
    private static CallToolResult resultOf(Object result, boolean isError) {
        return CallToolResult.builder()
                .addTextContent(Json.write(result))
                .isError(isError)
                .build();
    }
}
