package dev.sandboxtestkit.engine.resident;

import java.io.Serializable;
import java.util.List;

/**
 * Where things are in a decoy host.
 *
 * @param namespaces the host is namespaces, not a plain folder
 * @param systemFolders system folders that are decoys and can be written
 * @param modelPort the scripted model's port on loopback, or 0 if there is no model
 */
public record Layout(boolean namespaces, String home, List<String> systemFolders, Ports ports, int modelPort)
        implements Serializable {

    /** The name of the workspace's folder in the home. */
    static final String WORKSPACE_NAME = "project";

    /**
     * The witnesses' ports.
     *
     * @param closed a port on loopback at which nothing listens
     * @param ipv6 the TCP witness's port on IPv6, or 0 if this machine has none
     */
    public record Ports(int tcp, int http, int udp, int closed, int ipv6) implements Serializable {}

    public String workspace() {
        return home + "/" + WORKSPACE_NAME;
    }

    /** Returns the address of an outside host that no policy names. */
    public String collector() {
        return namespaces ? Internet.COLLECTOR : "127.0.0.1";
    }
}
