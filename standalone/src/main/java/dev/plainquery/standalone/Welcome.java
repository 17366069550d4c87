package dev.plainquery.standalone;

import dev.plainquery.model.Models;
import dev.plainquery.runtime.RuntimeSettings;
import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.QuarkusApplication;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.io.IOException;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;

/** Runs once the services are up: connects the demo, reports ready and says where to go. */
@Singleton
public final class Welcome implements QuarkusApplication {
    private final DemoConnection demo;
    private final RuntimeSettings settings;
    private final Models models;
    private volatile boolean ready;

    Welcome(DemoConnection demo, RuntimeSettings settings, Models models) {
        this.demo = demo;
        this.settings = settings;
        this.models = models;
    }

    @Override
    public int run(String... arguments) throws IOException, InterruptedException {
        boolean withDemo = demo.connect();
        ready = true;
        System.out.println("\nPlainquery is ready: " + settings.executorUrl());
        System.out.println(models.sql()
                .map(model -> "  SQL is written by " + model.name() + ".")
                .orElse("  No model is set, so the rule planner answers everyday questions. See docs/models.md."));
        if (withDemo) {
            System.out.println("  The demo shop is connected. Try: ./plainquery ask \"Top 5 products by revenue\"");
        }
        System.out.println("  Ctrl-C stops it.");
        Quarkus.waitForExit();
        return 0;
    }

    @Produces
    @Readiness
    @Singleton
    HealthCheck started() {
        return () -> HealthCheckResponse.named("standalone").status(ready).build();
    }
}
