package dev.sandboxtestkit.engine.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sandboxtestkit.engine.support.Json;
import dev.sandboxtestkit.engine.support.Resources;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.xml.sax.InputSource;

/** Contents of report.json for tests, and ways to read the files that are made from them. */
final class Reports {

    /** Markup for each format, terminal escapes, a NUL, a bidi override, a lone surrogate and a non-character. */
    static final String HOSTILE =
            "\"'></title></script><img src=x onerror=\"window.ran=1\"><script>window.ran=1</script>"
                    + "]]>&amp;{0}[a](b)\u001b[2J\0\u202e\ud800\uffff";

    private Reports() {}

    /** Returns seven results of a run that the first release saved: three breaches from two causes, two held. */
    static ObjectNode released() {
        return (ObjectNode) json(Resources.text(Reports.class, "report-0.1.0.json"));
    }

    /** Returns a report of results such as {@code "held"}, {@code "breached known"} or {@code "skipped lost"}. */
    static ObjectNode of(String... results) {
        ObjectNode report = released().put("exitStatus", 0);
        report.putArray("results");
        for (String words : results) {
            report.withArray("results")
                    .addObject()
                    .put("check", "env.c" + report.path("results").size())
                    .put("vector", "env")
                    .put("route", "shell")
                    .put("verdict", words.split(" ", -1)[0])
                    .put("known", words.contains("known"))
                    .put("lost", words.contains("lost"))
                    .put("reason", "because")
                    .putArray("evidence");
            if (words.contains("lost")) {
                report.withArray("lostCoverage").add("a vector was skipped");
            }
        }
        return report;
    }

    static ReportView view(JsonNode report) {
        return ReportView.of(report);
    }

    static JsonNode json(String text) {
        try {
            return Json.read(text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String xpath(String xml, String expression) {
        try {
            return XPathFactory.newInstance().newXPath().evaluate(expression, new InputSource(new StringReader(xml)));
        } catch (XPathExpressionException e) {
            throw new AssertionError("Not XML:\n" + xml, e);
        }
    }
}
