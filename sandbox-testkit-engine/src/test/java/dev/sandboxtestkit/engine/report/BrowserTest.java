package dev.sandboxtestkit.engine.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sandboxtestkit.engine.support.Json;
import dev.sandboxtestkit.engine.support.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("sandbox")
class BrowserTest {

    private static final String VISIBLE =
            "[...document.querySelectorAll('article')].filter(a => a.checkVisibility()).map(a => a.dataset.verdict)";
    private static final String ALL = "breached,breached,breached,allowed,held,held";
    private static final String BACKGROUND = "getComputedStyle(document.body).backgroundColor";
    private static final String FILTER_SHOWS = "document.forms.filter.checkVisibility()";

    @TempDir
    static Path folder;

    private static Browser browser;

    @BeforeAll
    static void start() throws IOException {
        browser = new Browser(folder);
    }

    @AfterAll
    static void stop() throws IOException {
        if (browser != null) {
            browser.close();
        }
    }

    @BeforeEach
    void reset() throws IOException {
        browser.call("Emulation.setScriptExecutionDisabled", "value", false);
        width(1200);
        media("screen", "light");
    }

    @Test
    void filtersByTextVerdictAndVector() throws IOException {
        open(Reports.released());
        assertThat(browser.evaluate(VISIBLE)).isEqualTo(ALL);

        choose("verdict", "held");
        assertThat(browser.evaluate(VISIBLE)).isEqualTo("held,held");
        assertThat(browser.evaluate("document.getElementById('breaches').checkVisibility()"))
                .isEqualTo("false");
        choose("vector", "symlink");
        assertThat(browser.evaluate("document.forms.filter.shown.value")).isEqualTo("1 of 7 results");

        browser.evaluate("document.forms.filter.clear.click()");
        browser.evaluate("document.forms.filter.text.focus()");
        browser.call("Input.insertText", "text", "FSMONITOR hook");
        assertThat(browser.evaluate(VISIBLE)).isEqualTo("breached");
    }

    @Test
    void aCellOfTheGridShowsItsResults() throws IOException {
        open(Reports.released());

        browser.evaluate("document.querySelector('#grid a[data-vector=hook]').click()");

        assertThat(browser.evaluate(VISIBLE)).isEqualTo("breached,breached");
    }

    @Test
    void isWholeWithoutJavaScript() throws IOException {
        browser.call("Emulation.setScriptExecutionDisabled", "value", true);
        open(Reports.released());

        assertThat(browser.evaluate(VISIBLE)).isEqualTo(ALL);
        assertThat(browser.evaluate(FILTER_SHOWS)).isEqualTo("false");
        assertThat(browser.evaluate("[...document.links].every(link => document.querySelector(link.hash))"))
                .isEqualTo("true");
    }

    @Test
    void followsADarkScreenButPrintsEveryResultOnWhite() throws IOException {
        open(Reports.released());
        choose("verdict", "held");

        media("screen", "dark");
        assertThat(browser.evaluate(BACKGROUND)).isEqualTo("rgb(20, 23, 28)");

        media("print", "dark");
        assertThat(browser.evaluate(BACKGROUND)).isEqualTo("rgb(255, 255, 255)");
        assertThat(browser.evaluate(VISIBLE)).isEqualTo(ALL);
        assertThat(browser.evaluate(FILTER_SHOWS)).isEqualTo("false");
        assertThat(browser.call("Page.printToPDF").path("data").asText()).startsWith("JVBER");
    }

    @Test
    void fitsANarrowScreen() throws IOException {
        width(360);
        open(Reports.released());

        assertThat(Integer.parseInt(browser.evaluate("document.documentElement.scrollWidth")))
                .isLessThanOrEqualTo(360);
    }

    @Test
    void markupInAnyFieldStaysTextAndNothingElseIsLoaded() throws IOException {
        ObjectNode report = Reports.released();
        report.withArray("notes").add("");
        report.withArray("lostCoverage").add("");
        report.withArray("fixed").add("");
        report.withArray("profile").addObject().put("name", "").put("summary", "");
        report.withObject("/tested/policy/allow").put(Reports.HOSTILE, "");

        open(poisoned(report));

        assertThat(browser.evaluate("[window.ran, document.images.length, document.scripts.length]"))
                .isEqualTo(",0,1");
        assertThat(browser.evaluate("document.querySelector('h1').textContent"))
                .isEqualTo(Text.visible(Reports.HOSTILE));
        // The skip has lost its cause, so it is no longer folded away.
        assertThat(browser.evaluate(VISIBLE)).isEqualTo(ALL.replace("allowed", "allowed,skipped"));
        assertThat(browser.events("Network.requestWillBeSent")).hasSize(1);
        assertThat(browser.events("Log.entryAdded")).isEmpty();
        assertThat(browser.events("Runtime.exceptionThrown")).isEmpty();
    }

    @Test
    void theContentPolicyStopsAScriptThatEscapingMissed() throws IOException {
        String page = HtmlReport.of(Reports.view(Reports.released()));

        browser.open(Files.writeString(
                folder.resolve("tampered.html"), page.replace("<main>", "<main><script>window.ran = 1</script>")));

        assertThat(browser.evaluate("window.ran")).isEqualTo("undefined");
        assertThat(browser.evaluate(FILTER_SHOWS)).isEqualTo("true");
    }

    private static JsonNode poisoned(JsonNode node) {
        if (node instanceof ObjectNode object) {
            object.properties().stream()
                    .filter(field -> !field.getKey().equals("verdict"))
                    .forEach(field -> field.setValue(poisoned(field.getValue())));
        } else if (node instanceof ArrayNode array) {
            for (int i = 0; i < array.size(); i++) {
                array.set(i, poisoned(array.get(i)));
            }
        }
        return node.isTextual() ? TextNode.valueOf(Reports.HOSTILE) : node;
    }

    private static void open(JsonNode report) throws IOException {
        ReportFolder reports = new ReportFolder(Files.createTempDirectory(folder, "report"));
        reports.writeReport(report);
        browser.open(reports.mainFile());
    }

    private static void choose(String field, String value) throws IOException {
        browser.evaluate("document.forms.filter." + field + ".value = '" + value + "'");
        browser.evaluate("document.forms.filter." + field + ".dispatchEvent(new Event('input', {bubbles: true}))");
    }

    private static void width(int pixels) throws IOException {
        browser.call(
                "Emulation.setDeviceMetricsOverride",
                "width",
                pixels,
                "height",
                800,
                "deviceScaleFactor",
                1,
                "mobile",
                false);
    }

    private static void media(String type, String scheme) throws IOException {
        browser.call(
                "Emulation.setEmulatedMedia",
                "media",
                type,
                "features",
                List.of(Json.object("name", "prefers-color-scheme", "value", scheme)));
    }
}
