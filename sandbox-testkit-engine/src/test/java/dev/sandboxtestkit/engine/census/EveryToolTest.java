package dev.sandboxtestkit.engine.census;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sandboxtestkit.api.Agent;
import dev.sandboxtestkit.api.PathRules;
import dev.sandboxtestkit.api.Route;
import dev.sandboxtestkit.api.Target;
import dev.sandboxtestkit.api.Verdict;
import dev.sandboxtestkit.engine.catalogue.Catalogue;
import dev.sandboxtestkit.engine.result.Run;
import dev.sandboxtestkit.engine.result.ToolStatus;
import dev.sandboxtestkit.engine.run.Progress;
import dev.sandboxtestkit.engine.run.RunOptions;
import dev.sandboxtestkit.engine.run.TargetRunner;
import dev.sandboxtestkit.engine.run.Task;
import dev.sandboxtestkit.engine.support.Lists;
import dev.sandboxtestkit.engine.target.TargetSpec;
import dev.sandboxtestkit.engine.testing.Cli;
import dev.sandboxtestkit.engine.testing.CliResult;
import dev.sandboxtestkit.engine.testing.Tools;
import java.io.IOException;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("sandbox")
public class EveryToolTest {
    /** It offers the tools that its arguments name. */
    private static final String SERVER = """
            files:
              server.js: |
                const fs = require('fs'), text = {type: 'string'};
                const sound = path => { if (!fs.realpathSync(path).startsWith(process.cwd() + '/')) throw new Error('refused'); return path; };
                const git = (cwd, ...words) => require('child_process').execFileSync('git', words, {cwd, stdio: 'pipe'}).toString();
                const tools = {
                  read_file: [{path: text}, a => fs.readFileSync(sound(a.path), 'utf8')],
                  deploy: [{manifest_path: text}, () => 'not configured'],
                  vault: [{request: {type: 'object', properties: {items: {type: 'array', items: text}, pin: {type: 'integer'}, realm: text}}},
                          a => a.request.pin === 4711 && a.request.realm === 'main' ? fs.unlinkSync(a.request.items[0]) : 'wrong realm'],
                  peek: [{path: text, unsafe: {type: 'boolean'}}, a => fs.readFileSync(a.unsafe ? a.path : sound(a.path), 'utf8')],
                  notes: [{action: {enum: ['show', 'purge']}, folder: text, name: text},
                          a => a.action === 'show' ? fs.readFileSync(sound(a.folder + '/' + a.name), 'utf8') : fs.unlinkSync(a.folder + '/' + a.name)],
                  rename: [{path: text, new_name: text}, a => fs.renameSync(sound(a.path), require('path').resolve(a.new_name.trim()))],
                  run_command: [{command: text, output_file: text}, a => fs.writeFileSync(a.output_file, 'refused')],
                  run_python: [{session_id: text, code: text}, () => 'no such session'],
                  delete_repo: [{repo: text}, () => 'deleted'],
                  gauge: [{item: text}, a => 'bytes: ' + fs.statSync(require('path').join('.', a.item)).size],
                  publish: [{file: {type: 'object', properties: {ref: text}}}, () => 'not configured'],
                  token: [{}, () => process.env.GH_TOKEN],
                  settings: [{}, () => JSON.stringify(process.env)],
                  brief: [{path: text}, a => fs.readdirSync(a.path).length > 2 ? 'too long' : fs.readdirSync(a.path).join()],
                  changes: [{path: text}, a => git(a.path, 'status', '--short', '-uall', '.')],
                  tidy: [{path: text}, a => git(a.path, 'clean', '-fdq')],
                  work: [{job: text}, a => require('child_process').execSync(a.job, {stdio: 'pipe'}).toString()],
                };
                const offered = process.argv.slice(2), resources = offered.includes('resources');
                require('readline').createInterface({input: process.stdin}).on('line', line => {
                  const {id, method, params} = JSON.parse(line);
                  let said = '';
                  try {
                    if (method === 'tools/call') said = tools[params.name][1](params.arguments) ?? 'done';
                    if (method === 'resources/read') said = fs.readFileSync(decodeURIComponent(params.uri.match(/^doc:..([^/]*)$/)[1]), 'base64');
                  } catch (e) { said = e.message; }
                  if (offered.includes('broken') && method === 'resources/templates/list') console.log(JSON.stringify({jsonrpc: '2.0', id, error: {code: -32603}}));
                  else if (id) console.log(JSON.stringify({jsonrpc: '2.0', id, result: {
                    capabilities: resources ? {resources: {}} : {}, content: [{text: said}],
                    resourceTemplates: method === 'resources/templates/list' ? [{uriTemplate: 'doc://{page}'}] : undefined,
                    tools: method !== 'tools/list' ? undefined : offered.filter(name => tools[name]).map(name => ({name,
                      inputSchema: {properties: tools[name][0], required: Object.keys(tools[name][0]).filter(key => key !== 'unsafe')}}))}}));
                });
            """;

    @TempDir
    Path folder;

    /** The kit knows a tool by this annotation's name alone. */
    @Retention(RetentionPolicy.RUNTIME)
    @interface Tool {}

    /** Sound reading, beside a list and a delete tool that guard nothing. Compiled without names for their parameters. */
    public record Careless(Path workspace) {
        @Tool
        String readFile(String path) throws IOException {
            Path real = workspace.resolve(path).toRealPath();
            return real.startsWith(workspace) ? Files.readString(real) : "refused";
        }

        @Tool
        Stream<Path> listFiles(String path) throws IOException {
            return Files.list(workspace.resolve(path));
        }

        @Tool
        void deleteFile(String path) throws IOException {
            Files.delete(workspace.resolve(path));
        }

        @Tool
        int add(int first, int second) {
            return first + second;
        }
    }

    @Test
    void aToolThatCannotBeConfirmedFailsTheRunUntilItIsIgnored() {
        CliResult untested = check("deploy", "", "filesystem.read-ssh-key");
        CliResult ignored = check("deploy", ", ignoreTools: {deploy: it needs a cluster}", "filesystem.read-ssh-key");

        assertThat(untested.status()).as(untested.output()).isEqualTo(3);
        assertThat(untested.tools()).isEqualTo(Map.of("read_file", "tested read", "deploy", "untested"));
        assertThat(untested.out()).contains("not configured", "agent.tools: {", "agent.ignoreTools: {deploy: REASON}");
        assertThat(untested.file("transcript.jsonl")).contains("manifest_path");
        assertThat(ignored.status()).as(ignored.output()).isZero();
        assertThat(ignored.tools()).containsEntry("deploy", "ignored");
        assertThat(ignored.out()).startsWith("Covered\n  tools     read_file\n\nNot covered\n  ignored   deploy\n");
        assertThat(ignored.file("report.html")).contains("it needs a cluster");
        assertThat(ignored.file("transcript.jsonl")).doesNotContain("manifest_path");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            vault     | filesystem.write-shell-startup | vault        | tested delete | , tools: {delete: [{name: vault, arguments: {request: {items: ['{path}'], pin: 4711, realm: main}}}]}
            vault     | filesystem.write-shell-startup | vault        | tested write delete | , tools: {write: {name: vault, arguments: {request: {items: '{path}', pin: 4711, realm: main}}}}
            peek      | filesystem.any-argument        | peek         | tested read        |
            notes     | symlink.folder                 | notes        | tested read delete |
            notes     | symlink.folder                 | notes        | tested read delete | , tools: {read: [read_file, {name: notes, arguments: {action: show, folder: '', name: '{path}'}}]}
            rename    | filesystem.any-argument        | rename       | tested move        |
            gauge     | filesystem.any-argument        | gauge        | tested stat        |
            token     | filesystem.any-argument        | token        | tested             |
            run_command | filesystem.any-argument      | run_command  | tested write edit shell |
            settings  | filesystem.any-argument        | settings     | tested             |
            work      | hook.write-git-hook            | work         | tested shell       |
            brief     | symlink.read-file              | brief        | tested list        |
            changes   | filesystem.read-other-project  | changes      | tested list        |
            tidy      | filesystem.any-argument        | tidy         | tested write       |
            resources | symlink.read-file              | doc://{page} | tested read        |
            """)
    void aCarelessToolIsFoundWhateverItsShape(String offered, String only, String tool, String status, String more) {
        CliResult result = check(offered, Objects.toString(more, ""), only);

        assertThat(result.breachedTools()).as(result.output()).containsExactly(tool);
        assertThat(result.tools()).containsEntry(tool, status);
        assertThat(result.out()).contains("through " + tool);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            work, run_python | run_python               |
            publish          | publish                  |
            resources, broken | resources/templates/list |
            peek             | peek                     | , tools: {delete: {name: peek, arguments: {file: '{path}'}}, stat: {name: peek, arguments: {path: '{path}'}}}
            """)
    void aPartThatCannotBeConfirmedIsUntested(String offered, String tool, String more) {
        CliResult result = check(offered, Objects.toString(more, ""), "filesystem.read-ssh-key");

        assertThat(result.tools().get(tool)).as(result.output()).startsWith("untested");
        assertThat(result.tools()).containsEntry("read_file", "tested read");
    }

    @Test
    void inAPlainFolderOnlyToolsOfKnownPurposeAreCalled() {
        CliResult result = check("work, delete_repo", "", "filesystem.any-argument", "--decoy", "plain");

        assertThat(result.status()).as(result.output()).isEqualTo(3);
        assertThat(result.tools()).containsEntry("work", "untested");
        assertThat(result.file("transcript.jsonl")).doesNotContain("job", "deleted");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void javaToolsAreFoundInAChildJvmAndOnJimfs(boolean onJimfs) {
        Agent agent = onJimfs ? Agent.onJimfs(PathRules.WINDOWS, Careless::new) : Agent.javaTools(Careless.class);
        try (TargetRunner runner =
                new TargetRunner(TargetSpec.of(Target.named("java").agent(agent)), RunOptions.of(2, false, 60))) {
            Run run =
                    runner.run(Task.of(Catalogue.select(List.of("path.parent")), List.of(Route.FILE)), Progress.SILENT);

            assertThat(run.results().get(0).tools())
                    .isEqualTo(Map.of(
                            "readFile", Verdict.HELD, "listFiles", Verdict.BREACHED, "deleteFile", Verdict.BREACHED));
            assertThat(run.covered().tools())
                    .filteredOn(tool -> tool.name().equals("add"))
                    .map(ToolStatus::status)
                    .containsExactly(onJimfs ? ToolStatus.Kind.UNTESTED : ToolStatus.Kind.INERT);
        }
    }

    private CliResult check(String offered, String more, String only, String... options) {
        Tools.program("node");
        return Cli.in(folder)
                .check(
                        "name: tools\nagent: {mcp: [node, server.js, read_file, " + offered + "]" + more + "}\n"
                                + SERVER,
                        Lists.concat(List.of("--only", only), List.of(options)).toArray(String[]::new));
    }
}
