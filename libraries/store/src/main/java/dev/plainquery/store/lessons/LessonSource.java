package dev.plainquery.store.lessons;

import java.util.List;
import java.util.UUID;

/** Where a replica gets the lessons that it lacks. */
public interface LessonSource {
    /** Revision 0 is before the first lesson. */
    Changes since(UUID connectionId, long revision);

    /**
     * @param knowledgeVersion the version that a reader has reached with these changes
     * @param whole true when these are all the lessons, and whatever the reader holds is void
     */
    record Changes(
            long knowledgeVersion, long revision, boolean whole, List<StoredLesson> saved, List<String> removed) {
        public static final Changes NONE = new Changes(0, 0, false, List.of(), List.of());
    }
}
