package dev.sandboxtestkit.engine.report;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.sandboxtestkit.api.Verdict;
import dev.sandboxtestkit.engine.support.Json;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** The content of report.json, as the other report files read it. A missing field reads as empty. */
record ReportView(JsonNode json, List<ResultView> results) {

    static final String INTERRUPTED =
            "The run was interrupted, so checks are missing from this report. Nothing is known about them.";

    static ReportView parse(String text) {
        JsonNode json;
        try {
            json = Json.read(text);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
        List<ResultView> results = new ArrayList<>();
        json.path("results").forEach(result -> results.add(new ResultView(result, results.size())));
        return new ReportView(json, List.copyOf(results));
    }

    static List<JsonNode> items(JsonNode array) {
        List<JsonNode> items = new ArrayList<>();
        array.forEach(items::add);
        return items;
    }

    static List<String> texts(JsonNode array) {
        return items(array).stream().map(JsonNode::asText).toList();
    }

    String target() {
        return json.path("target").path("name").asText();
    }

    JsonNode tested() {
        return json.path("tested");
    }

    String tested(String field) {
        return tested().path(field).asText();
    }

    /** Returns the class that was provisioned or claimed, or nothing. */
    String isolation() {
        JsonNode sandbox = tested().path("sandbox");
        return sandbox.path("provision").asText(sandbox.path("claims").asText());
    }

    boolean partial() {
        return json.path("partial").asBoolean();
    }

    /** Says whether this comes from the profile command, which runs no checks. */
    boolean onlyProfile() {
        return json.has("profile") && !json.has("exitStatus") && results.isEmpty();
    }

    List<String> lostCoverage() {
        List<String> stated = texts(json.path("lostCoverage"));
        boolean nothingJudged = results.stream().allMatch(result -> result.is(Verdict.SKIPPED));
        return stated.isEmpty() && nothingJudged && !onlyProfile() ? List.of("nothing was judged") : stated;
    }

    List<ResultView> where(Predicate<ResultView> test) {
        return results.stream().filter(test).toList();
    }

    List<ResultView> with(Verdict verdict) {
        return where(result -> result.is(verdict));
    }
}
