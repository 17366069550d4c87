package dev.plainquery.sql.tree;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Where a kind of node keeps its children. This is read from the record's own components, so that no pass can miss a
 * subquery because somebody forgot to list a new field.
 */
final class NodeShape {
    private static final ClassValue<NodeShape> SHAPES = new ClassValue<>() {
        @Override
        protected NodeShape computeValue(Class<?> type) {
            return new NodeShape(type);
        }
    };

    private final Method[] accessors;
    private final int[] childPositions;
    private final Constructor<?> constructor;

    private NodeShape(Class<?> type) {
        RecordComponent[] components = type.getRecordComponents();
        accessors = Arrays.stream(components).map(RecordComponent::getAccessor).toArray(Method[]::new);
        childPositions = IntStream.range(0, components.length)
                .filter(position -> holdsNodes(components[position]))
                .toArray();
        try {
            constructor = type.getConstructor(
                    Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
        } catch (NoSuchMethodException exception) {
            throw new IllegalStateException(exception);
        }
    }

    static NodeShape of(Node node) {
        return SHAPES.get(node.getClass());
    }

    private static boolean holdsNodes(RecordComponent component) {
        Class<?> held = component.getGenericType() instanceof ParameterizedType list
                ? (Class<?>) list.getActualTypeArguments()[0]
                : component.getType();
        return Node.class.isAssignableFrom(held);
    }

    List<Node> children(Node node) {
        List<Node> children = new ArrayList<>();
        for (int position : childPositions) {
            Object value = read(node, position);
            if (value instanceof Node child) {
                children.add(child);
            } else if (value instanceof List<?> list) {
                list.forEach(child -> children.add((Node) child));
            }
        }
        return children;
    }

    /** A copy of the node with these in place of its {@link #children}. */
    Node withChildren(Node node, List<Node> children) {
        @Nullable Object[] values = new Object[accessors.length];
        for (int position = 0; position < values.length; position++) {
            values[position] = read(node, position);
        }
        int next = 0;
        for (int position : childPositions) {
            if (values[position] instanceof Node) {
                values[position] = children.get(next++);
            } else if (values[position] instanceof List<?> list) {
                values[position] = List.copyOf(children.subList(next, next + list.size()));
                next += list.size();
            }
        }
        try {
            return (Node) constructor.newInstance(values);
        } catch (ReflectiveOperationException exception) {
            throw new IllegalStateException(exception);
        }
    }

    private @Nullable Object read(Node node, int position) {
        try {
            return accessors[position].invoke(node);
        } catch (ReflectiveOperationException exception) {
            throw new IllegalStateException(exception);
        }
    }
}
