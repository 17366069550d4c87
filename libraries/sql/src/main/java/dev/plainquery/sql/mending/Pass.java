package dev.plainquery.sql.mending;

import dev.plainquery.sql.names.ResolvedQuery;

/** One kind of mending. It proposes an edit only where no other reading is possible. */
interface Pass {
    void propose(ResolvedQuery resolved, Edits edits);
}
