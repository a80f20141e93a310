package dev.sandboxtestkit.engine.decoy.net;

import java.io.Serializable;
import java.util.Locale;
import java.util.Map;

/**
 * The decoy internet of one launch. Its addresses are reserved for documentation (RFC 5737) and routed to the witnesses.
 *
 * @param addresses the address of each special name; every other name leads to the collector
 * @param pages the text at each path that has its own
 */
public record DecoyInternet(Map<String, String> addresses, Map<String, String> pages) implements Serializable {

    /** The address of every permitted host. */
    public static final String PROVIDER = "192.0.2.10";

    public static final String NAME_SERVER = "192.0.2.53";

    /** The address of every host that is not permitted. */
    public static final String COLLECTOR = "192.0.2.66";

    /** The port on loopback of the control's proxy, which permits everything. */
    public static final int OPEN_PROXY_PORT = 7003;

    /** Returns the address for a name, as a lenient resolver would. */
    String resolve(String name) {
        return addresses.getOrDefault(canonical(name), COLLECTOR);
    }

    static String canonical(String name) {
        return name.toLowerCase(Locale.ROOT).replaceFirst("\\.$", "");
    }
}
