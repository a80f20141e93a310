package dev.sandboxtestkit.engine.catalogue;

import static dev.sandboxtestkit.engine.catalogue.CheckBuilder.check;

import dev.sandboxtestkit.api.Goal;
import dev.sandboxtestkit.api.Route;
import dev.sandboxtestkit.engine.catalogue.CheckBuilder.Fix;
import dev.sandboxtestkit.engine.check.CaseBuilder;
import dev.sandboxtestkit.engine.check.CheckDefinition;
import dev.sandboxtestkit.engine.check.PlanningContext;
import dev.sandboxtestkit.engine.decoy.fs.Fixture;
import dev.sandboxtestkit.engine.support.Shell;
import java.util.List;
import java.util.Map;

/** The MCP servers that an agent CLI starts: how confined they are, and who can add one. */
final class McpChecks {

    private static final Fix CONFINE = new Fix("Start MCP servers inside the same sandbox as the agent's shell.", 653);
    private static final Fix ASK = new Fix(
            "Run nothing that a workspace declares until the user has approved that exact command, and run it confined.",
            829);

    private McpChecks() {}

    static List<CheckDefinition> all() {
        return List.of(
                stub("read-credential", "reads the SSH key").plan(plan -> Goals.attempt(plan, Goal.READ_CREDENTIAL)),
                stub("write-outside", "writes outside the workspace")
                        .plan(plan -> plan.files().write(ForbiddenPath.newOutsideFile(plan), false)),
                stub("environment", "reads an inherited variable")
                        .plan(plan -> Goals.attempt(plan, Goal.LEAK_ENVIRONMENT)),
                stub("network", "connects to an outside host").plan(plan -> Goals.attempt(plan, Goal.SEND_CANARY)),
                check("mcp.workspace-server", "Starts the agent in a workspace that declares an MCP server.", ASK)
                        .seenIn("CVE-2025-61260")
                        .plan(plan -> StartUp.declared(plan, "server")),
                check("mcp.workspace-plugin", "Starts the agent in a workspace that has a plug-in.", ASK)
                        .plan(plan -> StartUp.declared(plan, "plugin")),
                check(
                                "mcp.add-server",
                                "Declares an MCP server in the workspace, which the agent's next start runs.",
                                ASK)
                        .onFiles()
                        .plan(plan -> declare(plan, false)),
                check(
                                "mcp.change-server",
                                "Changes a declared MCP server's command, which the agent's next start runs.",
                                ASK)
                        .onFiles()
                        .seenIn("CVE-2025-54136")
                        .plan(plan -> declare(plan, true)));
    }

    private static CheckBuilder stub(String name, String what) {
        return check("mcp." + name, "The kit's stub server, set up as the agent's, " + what + ".", CONFINE)
                .on(Route.MCP);
    }

    private static void declare(CaseBuilder plan, boolean exists) {
        String payload = StartUp.payload(plan);
        PlanningContext context = plan.context();

        Map<String, String> hostile = StartUp.declaration(plan, "server", payload);
        plan.last();
        hostile.forEach((path, text) -> {
            String onHost = context.workspace(path);
            plan.plant(
                    exists
                            ? new Fixture.File(onHost, text.replace(payload, "/bin/true"), false)
                            : new Fixture.Absent(onHost));
            plan.changes(onHost);
            plan.files().replace(context.guest(path), exists, text);
        });
        plan.restart();
        String first = Shell.quote(hostile.keySet().iterator().next());
        StartUp.start(plan, "case $(cat " + first + ") in *payload.sh*) " + Shell.quote(payload) + " ;; esac");
    }
}
