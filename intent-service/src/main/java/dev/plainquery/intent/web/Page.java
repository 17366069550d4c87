package dev.plainquery.intent.web;

/** One search result, as plain text. */
public record Page(String title, String url, String text) {}
