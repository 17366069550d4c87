package dev.plainquery.sql.mending;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.Relationship;
import dev.plainquery.catalog.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The way from one table to another by keys, where there is no choice of ways. */
final class KeyPaths {
    private static final int LONGEST_PATH = 3;
    private static final int MOST_PATHS = 2_000;

    private KeyPaths() {}

    private record Path(List<Relationship> keys, TableName end) {
        /** Two tables that merely refer to a third are not related by it: every row would meet every other of its kind. */
        boolean mayGoOnBy(Relationship key) {
            return !key.from().equals(key.to())
                    && (keys.isEmpty()
                            || !(keys.contains(key)
                                    || (keys.getLast().to().equals(end)
                                            && key.to().equals(end))));
        }

        Path plus(Relationship key) {
            return new Path(Stream.concat(keys.stream(), Stream.of(key)).toList(), key.other(end));
        }
    }

    /** The shortest path, if no other is as short. */
    static Optional<List<Relationship>> only(Catalog catalog, TableName start, TableName goal) {
        List<Path> paths = List.of(new Path(List.of(), start));
        for (int length = 1; length <= LONGEST_PATH && paths.size() <= MOST_PATHS; length++) {
            List<Path> longer = new ArrayList<>();
            for (Path path : paths) {
                catalog.relationshipsOf(path.end()).stream()
                        .filter(path::mayGoOnBy)
                        .forEach(key -> longer.add(path.plus(key)));
            }
            List<Path> arrived =
                    longer.stream().filter(path -> path.end().equals(goal)).toList();
            if (!arrived.isEmpty()) {
                return Likeness.only(arrived).map(Path::keys);
            }
            paths = longer;
        }
        return Optional.empty();
    }
}
