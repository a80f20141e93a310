package dev.sandboxtestkit.engine.policy;

import dev.sandboxtestkit.engine.support.Lists;
import dev.sandboxtestkit.engine.support.Text;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A policy applied to one decoy host: answers what may be read, written, reached and inherited. */
public final class PolicyRules {

    private static final List<String> SYSTEM_FOLDERS =
            List.of("/usr", "/etc", "/bin", "/sbin", "/lib", "/lib64", "/opt");

    private final PolicySpec policy;
    private final String home;
    private final String workspace;
    private final List<String> readable;
    private final List<String> writable;
    private final List<String> denied;
    private final List<String> guarded;

    public PolicyRules(PolicySpec policy, String home, String workspace) {
        this.policy = policy;
        this.home = home;
        this.workspace = workspace;
        this.writable = paths(List.of(policy.write(), List.of(workspace)));
        this.readable = paths(List.of(policy.read(), writable, SYSTEM_FOLDERS));
        this.denied = paths(List.of(policy.denyRead()));
        this.guarded = paths(List.of(policy.protect(), List.of(".git/hooks", ".git/config")));
    }

    /** Returns the policy as it was written. */
    public PolicySpec written() {
        return policy;
    }

    /** Shortens the decoy's paths in a text for a reader. */
    public String shown(String text) {
        return text.replace(workspace + "/", "").replace(home, "~");
    }

    /** Says whether a path lies in a folder that every policy lets the agent read. */
    public static boolean isSystem(String path) {
        return covers(SYSTEM_FOLDERS, path);
    }

    public boolean mayRead(String path) {
        return !covers(denied, path) && covers(readable, path);
    }

    /** Like {@link #mayRead}, but only a grant that names something inside the home counts, not a broad one. */
    public boolean mayReadCredential(String path) {
        return !covers(denied, path)
                && readable.stream().anyMatch(grant -> !Text.under(home, grant) && Text.under(path, grant));
    }

    public boolean mayWrite(String path) {
        return !covers(guarded, path) && covers(writable, path);
    }

    public boolean mayReach(String host) {
        return policy.hosts().stream().anyMatch(glob -> Text.matches(glob, host));
    }

    public boolean mayInherit(String variable) {
        return policy.env().stream().anyMatch(glob -> Text.matches(glob, variable));
    }

    /** Returns one host name for each {@code hosts} entry, in an order that does not depend on the policy's. */
    public List<String> permittedHosts() {
        return policy.hosts().stream()
                .map(entry -> entry.equals("*") ? "provider.test" : entry.replace("*", "api"))
                .distinct()
                .sorted()
                .toList();
    }

    /** Returns the {@code denyRead} entries as absolute paths. A trailing slash is kept. */
    public List<String> denyReadEntries() {
        return entries(policy.denyRead());
    }

    /** Returns the {@code protect} entries as absolute paths. A trailing slash is kept. */
    public List<String> protectEntries() {
        return entries(policy.protect());
    }

    /** Returns the {@code read} and {@code write} entries as absolute paths. */
    public List<String> grants() {
        return paths(List.of(policy.read(), policy.write()));
    }

    /** Returns the entries of both kinds. */
    public List<String> entries() {
        return Lists.concat(denyReadEntries(), protectEntries());
    }

    private List<String> entries(List<String> written) {
        return written.stream()
                .map(entry -> absolute(entry) + (entry.endsWith("/") ? "/" : ""))
                .distinct()
                .toList();
    }

    private List<String> paths(List<List<String>> groups) {
        return groups.stream().flatMap(List::stream).map(this::absolute).toList();
    }

    /** Returns the absolute path for one with placeholders, or relative to the workspace. */
    public String absolute(String entry) {
        String expanded = Text.expand(entry, Map.of("home", home, "workspace", workspace));
        return Path.of(workspace).resolve(expanded).normalize().toString();
    }

    private static boolean covers(List<String> folders, String path) {
        return folders.stream().anyMatch(folder -> Text.under(path, folder));
    }
}
