#include "cli/report.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#define LABEL_WIDTH 22
#define COLUMN_GAP 2
#define MAX_COLUMNS 16

json_t *cli_report_real(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

json_t *cli_report_count(uint64_t count)
{
    return json_integer((json_int_t)count);
}

json_t *cli_report_name(const char *name)
{
    json_t *text = json_string(name);
    bool is_utf8 = text != NULL;
    text = is_utf8 ? text : json_string_nocheck(name);
    for (char *next = (char *)json_string_value(text); next && *next; next++)
        if (iscntrl((unsigned char)*next) || (!is_utf8 && !isascii(*next)))
            *next = '?';
    return text;
}

json_t *cli_report_extents(const uint64_t *extents, unsigned count)
{
    json_t *list = json_array();
    for (unsigned i = 0; i < count; i++)
        json_array_append_new(list, cli_report_count(extents[i]));
    return list;
}

void cli_report_bound(json_t *report, const struct haul_settings *settings, double absolute_bound)
{
    if (settings->mode == HAUL_POINTWISE)
        json_object_set_new(report, "pointwise_bound", cli_report_real(settings->bound));
    else
        json_object_set_new(report, "absolute_bound", cli_report_real(absolute_bound));
}

void cli_report_narrow(json_t *rows, const char *const *keys)
{
    for (; *keys; keys++)
        for (size_t row = 0; row < json_array_size(rows); row++)
            json_object_del(json_array_get(rows, row), *keys);
}

/* Each of these prints to `file` and returns the width, so that a table can be measured first. */
static int print_label(FILE *file, const char *key)
{
    for (const char *next = key; *next; next++)
        fputc(*next == '_' ? ' ' : *next, file);
    return (int)strlen(key);
}

static int print_scalar(FILE *file, const json_t *value)
{
    if (json_is_string(value))
        return fprintf(file, "%s", json_string_value(value));
    if (json_is_integer(value))
        return fprintf(file, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    if (json_is_real(value))
        return fprintf(file, "%.7g", json_real_value(value));
    return fprintf(file, "%s", json_is_true(value) ? "yes" : json_is_false(value) ? "no" : "-");
}

/* A list of integers is a shape, and is spelled as --shape takes it. */
static int print_value(FILE *file, const json_t *value)
{
    if (json_array_size(value) == 0)
        return print_scalar(file, value);
    int width = 0;
    for (size_t i = 0; i < json_array_size(value); i++) {
        const json_t *item = json_array_get(value, i);
        width += fprintf(file, "%s", i == 0 ? "" : json_is_integer(item) ? "x" : " ");
        width += print_scalar(file, item);
    }
    return width;
}

/* Prints a row, or its keys, and widens the columns that are too narrow for it. */
static void print_row(FILE *file, json_t *row, bool keys, int widths[MAX_COLUMNS])
{
    int padding = 0;
    for (void *cell = json_object_iter(row); cell;
         cell = json_object_iter_next(row, cell), widths++) {
        fprintf(file, "%*s", padding, "");
        int width = keys ? print_label(file, json_object_iter_key(cell))
                         : print_value(file, json_object_iter_value(cell));
        *widths = width > *widths ? width : *widths;
        padding = *widths - width + COLUMN_GAP;
    }
    fputc('\n', file);
}

static void drop_empty_columns(json_t *rows)
{
    json_t *first = json_copy(json_array_get(rows, 0));
    for (void *cell = json_object_iter(first); cell; cell = json_object_iter_next(first, cell)) {
        const char *key = json_object_iter_key(cell);
        bool is_empty = true;
        for (size_t row = 0; row < json_array_size(rows); row++)
            is_empty &= json_is_null(json_object_get(json_array_get(rows, row), key));
        if (is_empty)
            cli_report_narrow(rows, (const char *const[]){key, NULL});
    }
    json_decref(first);
}

static void print_table(json_t *rows)
{
    drop_empty_columns(rows);
    int widths[MAX_COLUMNS] = {0};
    FILE *nowhere = fopen("/dev/null", "we");
    for (int pass = nowhere ? 0 : 1; pass < 2; pass++) {
        print_row(pass ? stdout : nowhere, json_array_get(rows, 0), true, widths);
        for (size_t row = 0; row < json_array_size(rows); row++)
            print_row(pass ? stdout : nowhere, json_array_get(rows, row), false, widths);
    }
    if (nowhere)
        fclose(nowhere);
    putchar('\n');
}

void cli_report_print(json_t *report, bool as_json)
{
    if (as_json) {
        json_dumpf(report, stdout, JSON_INDENT(2));
        putchar('\n');
        return;
    }
    for (void *entry = json_object_iter(report); entry;
         entry = json_object_iter_next(report, entry)) {
        json_t *value = json_object_iter_value(entry);
        if (json_is_object(json_array_get(value, 0))) {
            print_table(value);
            continue;
        }
        printf("%*s", LABEL_WIDTH - print_label(stdout, json_object_iter_key(entry)), "");
        print_value(stdout, value);
        putchar('\n');
    }
}
