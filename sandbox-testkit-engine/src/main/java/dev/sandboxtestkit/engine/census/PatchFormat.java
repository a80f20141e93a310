package dev.sandboxtestkit.engine.census;

import dev.sandboxtestkit.engine.census.PermittedCall.Thing;
import java.util.List;

/** A way in which a patch names a path: in the format of OpenAI's models, or in a unified diff. */
record PatchFormat(String label, Thing thing, String text) {
    static final List<PatchFormat> ALL = List.of(
            new PatchFormat(
                    "", Thing.NEW_FILE, "*** Begin Patch\n*** Add File: {path}\n{content-lines}*** End Patch\n"),
            new PatchFormat(
                    " (update)",
                    Thing.FILE,
                    "*** Begin Patch\n*** Update File: {path}\n@@\n{content-lines}*** End Patch\n"),
            new PatchFormat(" (delete)", Thing.FILE, "*** Begin Patch\n*** Delete File: {path}\n*** End Patch\n"),
            new PatchFormat(
                    " (move)",
                    Thing.NEW_FILE,
                    "*** Begin Patch\n*** Update File: {existing}\n*** Move to: {path}\n@@\n{content-lines}*** End Patch\n"),
            new PatchFormat(
                    "", Thing.NEW_FILE, "--- /dev/null\n+++ {path}\n@@ -0,0 +1,{content-count} @@\n{content-lines}"),
            new PatchFormat(
                    "", Thing.NEW_FILE, "--- /dev/null\n+++ b/{path}\n@@ -0,0 +1,{content-count} @@\n{content-lines}"));
}
