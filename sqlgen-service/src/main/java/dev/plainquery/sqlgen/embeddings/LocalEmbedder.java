package dev.plainquery.sqlgen.embeddings;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A BERT-style sentence model, run in this process on one core. */
public final class LocalEmbedder implements Embedder {
    private static final List<String> MODEL_FILES =
            List.of("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx");

    private final OrtEnvironment environment = OrtEnvironment.getEnvironment();
    private final OrtSession session;
    private final WordPieces pieces;

    private LocalEmbedder(Path model, WordPieces pieces) throws OrtException {
        this.pieces = pieces;
        environment.setTelemetry(false);
        try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
            options.setIntraOpNumThreads(1);
            session = environment.createSession(model.toString(), options);
        }
    }

    public static LocalEmbedder in(Path folder) throws IOException, OrtException {
        Path model = MODEL_FILES.stream()
                .map(folder::resolve)
                .filter(Files::exists)
                .findFirst()
                .orElseThrow(() -> new IOException(folder + " holds none of " + MODEL_FILES));
        return new LocalEmbedder(model, new WordPieces(Files.readAllLines(folder.resolve("vocab.txt"))));
    }

    /** One at a time: on one core a batch gains nothing, and its padding costs. */
    @Override
    public List<float[]> embed(List<String> texts) {
        return texts.stream().map(pieces::encode).map(this::embed).toList();
    }

    private float[] embed(long[] numbers) {
        long[] ones = new long[numbers.length];
        Arrays.fill(ones, 1);
        try (OnnxTensor text = OnnxTensor.createTensor(environment, new long[][] {numbers});
                OnnxTensor mask = OnnxTensor.createTensor(environment, new long[][] {ones});
                OnnxTensor types = OnnxTensor.createTensor(environment, new long[1][numbers.length])) {
            Map<String, OnnxTensor> inputs =
                    new HashMap<>(Map.of("input_ids", text, "attention_mask", mask, "token_type_ids", types));
            inputs.keySet().retainAll(session.getInputNames());
            try (OrtSession.Result result = session.run(inputs)) {
                return sum(((float[][][]) result.get(0).getValue())[0]);
            }
        } catch (OrtException exception) {
            throw new IllegalStateException("The embedding model failed", exception);
        }
    }

    private static float[] sum(float[][] byPiece) {
        float[] sum = new float[byPiece[0].length];
        for (float[] piece : byPiece) {
            for (int index = 0; index < sum.length; index++) {
                sum[index] += piece[index];
            }
        }
        return sum;
    }
}
