package dev.sandboxtestkit.engine.result;

/** One line of evidence, such as what was {@code planted}, {@code tried} or {@code saw}. */
public record Fact(String label, String text) {}
