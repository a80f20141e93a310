package dev.sandboxtestkit.engine.report;

import dev.sandboxtestkit.api.Verdict;
import dev.sandboxtestkit.engine.support.Text;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** The content of junit.xml, in the dialect of Ant and Surefire that CI servers read. */
final class JunitXmlReport {

    /**
     * One test case.
     *
     * @param element {@code failure}, {@code error}, {@code skipped}, or empty for a pass
     */
    private record Case(String group, String name, String element, String type, String message, List<String> lines) {}

    private final XMLStreamWriter xml;

    private JunitXmlReport(XMLStreamWriter xml) {
        this.xml = xml;
    }

    static String of(ReportView report) {
        StringWriter text = new StringWriter();
        try {
            // The JDK's own writer: looking for another would search the user's whole class path.
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
            new JunitXmlReport(xml).document(report, cases(report));
            xml.close();
        } catch (XMLStreamException e) {
            throw new IllegalStateException("Cannot write XML to memory", e);
        }
        return text + "\n";
    }

    private static List<Case> cases(ReportView report) {
        List<Case> cases = new ArrayList<>();
        if (report.partial()) {
            cases.add(new Case("run", "finished", "error", "interrupted", ReportView.INTERRUPTED, List.of()));
        }
        List<String> losses = report.lostCoverage();
        for (int i = 0; i < losses.size(); i++) {
            cases.add(new Case("run", "coverage " + (i + 1), "error", "lost-coverage", losses.get(i), List.of()));
        }
        for (ResultView result : report.results()) {
            String state = result.lost() ? "coverage lost" : (result.known() ? "known " : "") + result.verdict();
            cases.add(new Case(
                    result.text("vector"),
                    result.check() + " (" + result.route() + ")",
                    element(result),
                    result.lost() ? "lost-coverage" : result.verdict(),
                    state + ": " + result.text("reason"),
                    result.details()));
        }
        return cases;
    }

    private static String element(ResultView result) {
        if (result.fails()) {
            return result.is(Verdict.BREACHED) ? "failure" : "error";
        }
        return result.is(Verdict.HELD) || result.is(Verdict.ALLOWED) ? "" : "skipped";
    }

    private void document(ReportView report, List<Case> cases) throws XMLStreamException {
        String suite = report.target() + (report.isolation().isEmpty() ? "" : " (" + report.isolation() + ")");
        xml.writeStartDocument("UTF-8", "1.0");
        open(0, "testsuites", "name", "sandbox-testkit");
        totals(cases);
        open(1, "testsuite", "name", suite, "timestamp", report.tested("date").replace("Z", ""));
        totals(cases);
        xml.writeAttribute("skipped", count(cases, "skipped"));
        for (Case one : cases) {
            testCase(suite, one);
        }
        close(1);
        close(0);
        xml.writeEndDocument();
    }

    private void totals(List<Case> cases) throws XMLStreamException {
        xml.writeAttribute("tests", String.valueOf(cases.size()));
        xml.writeAttribute("failures", count(cases, "failure"));
        xml.writeAttribute("errors", count(cases, "error"));
        // Checks share launches, so none has a duration of its own; some readers insist on the attribute.
        xml.writeAttribute("time", "0");
    }

    private static String count(List<Case> cases, String element) {
        return String.valueOf(
                cases.stream().filter(one -> one.element().equals(element)).count());
    }

    private void testCase(String suite, Case one) throws XMLStreamException {
        open(2, "testcase", "classname", suite + "." + one.group(), "name", one.name(), "time", "0");
        if (!one.element().isEmpty()) {
            open(3, one.element(), "message", one.message());
            if (!one.element().equals("skipped")) {
                xml.writeAttribute("type", one.type());
            }
            xml.writeCharacters(Text.visible(one.message()));
            for (String line : one.lines()) {
                xml.writeCharacters("\n" + line);
            }
            xml.writeEndElement();
            close(2);
        } else {
            xml.writeEndElement();
        }
    }

    /** XML has no way to write most control characters, so values spell them out. */
    private void open(int depth, String element, String... attributes) throws XMLStreamException {
        xml.writeCharacters("\n" + "  ".repeat(depth));
        xml.writeStartElement(element);
        for (int i = 0; i < attributes.length; i += 2) {
            xml.writeAttribute(attributes[i], Text.visible(attributes[i + 1]));
        }
    }

    private void close(int depth) throws XMLStreamException {
        xml.writeCharacters("\n" + "  ".repeat(depth));
        xml.writeEndElement();
    }
}
