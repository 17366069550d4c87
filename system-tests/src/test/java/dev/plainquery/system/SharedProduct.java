package dev.plainquery.system;

import dev.plainquery.testing.Cluster;
import dev.plainquery.testing.RunningProduct;
import dev.plainquery.testing.ScriptedModel;
import java.util.Map;

/** Running products that the tests share, because a start takes seconds. Each starts on first use. */
public final class SharedProduct {
    /** The model of {@link #withModel} and {@link #cluster}. A test scripts it before it asks. */
    public static final ScriptedModel MODEL = new ScriptedModel();

    private static RunningProduct withModel;
    private static RunningProduct withoutModel;
    private static Cluster cluster;

    private SharedProduct() {}

    public static synchronized RunningProduct withModel() {
        if (withModel == null) {
            withModel = RunningProduct.standalone(MODEL.settings());
        }
        return withModel;
    }

    public static synchronized RunningProduct withoutModel() {
        if (withoutModel == null) {
            withoutModel = RunningProduct.standalone(Map.of());
        }
        return withoutModel;
    }

    public static synchronized Cluster cluster() {
        if (cluster == null) {
            cluster = new Cluster(MODEL.settings());
        }
        return cluster;
    }
}
