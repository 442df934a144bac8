#include "archive/benchmark.h"
#include "base/error.h"
#include "cli/commands.h"
#include "cli/containers.h"
#include "cli/messages.h"
#include "cli/report.h"
#include "plot/chart.h"
#include "terms/names.h"

#include <math.h>

// clang-format off
static const struct cli_syntax syntax = {
    .help =
    "Usage: shorthaul bench FILE [OPTION...]\n"
    "Measures the ratio, speed and error of each preset at each bound, on a .npy file, raw\n"
    "values, or a variable of a netCDF or HDF5 file; - is standard input. Of more than 64 MiB\n"
    "it measures a sample. Give any number of bounds; the default is --rel from 1e-1 to 1e-5,\n"
    "and --lossless.\n\n"
    CLI_SETTINGS_HELP
    "  --var NAME         the variable (default: the largest that compress would take)\n"
    "  --plot FILE.png    draw the PSNR against the ratio\n"
    "  -f, --force        replace the picture if it exists\n"
    CLI_RAW_HELP
    "  --json             print JSON\n"
    CLI_COMMON_HELP
    "\nExamples:\n"
    "  shorthaul bench wind.npy --plot wind.png\n"
    "  shorthaul bench run.nc --var salinity --abs 0.01 --abs 0.001 --threads 1\n",
    .options = (const char *const[]){CLI_SETTINGS_OPTIONS, "var", "plot", "force", CLI_RAW_OPTIONS,
                                     "json", "threads", NULL},
    .input_count = 1,
};
// clang-format on

static const struct cli_bound usual_bounds[] = {
    {HAUL_RELATIVE, 1e-1}, {HAUL_RELATIVE, 1e-2}, {HAUL_RELATIVE, 1e-3},
    {HAUL_RELATIVE, 1e-4}, {HAUL_RELATIVE, 1e-5}, {HAUL_LOSSLESS, 0},
};

_Static_assert(CLI_MAX_BOUNDS <= HAUL_CHART_MAX_POINTS && PRESET_COUNT <= HAUL_CHART_MAX_LINES,
               "a chart holds every benchmark");

struct session {
    struct cli_job *job;
    struct haul_sample sample;
    const struct cli_bound *bounds;
    size_t bound_count, preset_count;
    json_t *rows;
    struct haul_chart chart;
};

/* A table shows four digits, which is more than a timing or a sample can promise. */
static json_t *figure(const struct session *session, double value)
{
    char text[32];
    snprintf(text, sizeof text, "%.4g", value);
    return cli_report_real(session->job->options->json ? value : strtod(text, NULL));
}

static void report_sample(json_t *report, const struct haul_sample *sample)
{
    json_object_set_new(report, "name", cli_report_name(sample->name));
    json_object_set_new(report, "type", json_string(haul_type_name(sample->whole.type)));
    json_object_set_new(report, "shape",
                        cli_report_extents(sample->whole.shape, sample->whole.rank));
    json_object_set_new(report, "array_bytes", cli_report_count(sample->whole_size));
    json_object_set_new(report, "measured_bytes", cli_report_count(sample->size));
    json_object_set_new(report, "sampled", json_boolean(sample->size < sample->whole_size));
}

static void report_benchmark(const struct session *session, const struct haul_benchmark *benchmark)
{
    const struct haul_settings *settings = &benchmark->settings;
    const struct haul_difference *difference = &benchmark->difference;
    const struct {
        const char *key;
        double value;
    } figures[] = {
        {"absolute_bound", settings->mode == HAUL_POINTWISE ? NAN : benchmark->absolute_bound},
        {"ratio", benchmark->ratio},
        {"bits_per_value", benchmark->bits_per_value},
        {"compress_gb_per_s", benchmark->compress_speed / 1e9},
        {"decompress_gb_per_s", benchmark->decompress_speed / 1e9},
        {"max_error", difference->max_error},
        {"max_pointwise_error", difference->max_pointwise_error},
        {"rms_error", haul_difference_rms(difference)},
        {"psnr_db", haul_difference_psnr(difference)},
    };
    json_t *row = json_pack("{sssssf}", "preset", preset_name(settings->preset), "mode",
                            mode_name(settings->mode), "bound", settings->bound);
    for (size_t index = 0; index < sizeof figures / sizeof *figures; index++)
        json_object_set_new(row, figures[index].key, figure(session, figures[index].value));
    json_array_append_new(session->rows, row);
}

/* An exact result has no PSNR, so the key gives the ratio of a lossless one. */
static void chart_benchmark(struct haul_line *line, const struct haul_benchmark *benchmark)
{
    const struct haul_settings *settings = &benchmark->settings;
    double psnr = haul_difference_psnr(&benchmark->difference);
    if (settings->mode == HAUL_LOSSLESS)
        snprintf(line->name, sizeof line->name, "%s (lossless: %.3g)",
                 preset_name(settings->preset), benchmark->ratio);
    if (!isfinite(psnr))
        return;
    struct haul_point *point = &line->points[line->count++];
    *point = (struct haul_point){.x = benchmark->ratio, .y = psnr};
    snprintf(point->label, sizeof point->label, "%s %g", mode_name(settings->mode),
             settings->bound);
}

static enum haul_status try_preset(struct session *session, enum haul_preset preset,
                                   struct haul_error *error)
{
    const struct haul_reader *reader = session->job->readers;
    struct haul_line *line = &session->chart.lines[session->chart.count++];
    snprintf(line->name, sizeof line->name, "%s", preset_name(preset));
    for (size_t index = 0; index < session->bound_count; index++) {
        struct haul_benchmark benchmark = {.settings = session->sample.settings};
        benchmark.settings.preset = preset;
        benchmark.settings.mode = session->bounds[index].mode;
        benchmark.settings.bound = session->bounds[index].value;
        HAUL_TRY(haul_reader_blame(
            reader,
            haul_benchmark_run(session->job->codecs[0], &session->sample, &benchmark, error),
            error));
        report_benchmark(session, &benchmark);
        chart_benchmark(line, &benchmark);
        size_t size = session->sample.size;
        if (reader->progress.report)
            reader->progress.report(reader->progress.context, json_array_size(session->rows) * size,
                                    session->preset_count * session->bound_count * size);
    }
    return HAUL_OK;
}

static enum haul_status take_sample(struct cli_job *job, struct haul_sample *sample,
                                    struct haul_error *error)
{
    sample->settings = job->options->settings;
    if (!cli_is_container(job, 0)) {
        HAUL_TRY(cli_expect_no_choices(job, error));
        return haul_sample_file(sample, job->readers, cli_stated_array(job->options), error);
    }
    const struct haul_containers *module;
    HAUL_TRY(cli_load_containers(&module, error));
    struct haul_request request = cli_request(job);
    return module->sample(job->readers, &request, sample, error);
}

static enum haul_status draw(struct session *session, struct haul_error *error)
{
    const struct haul_sample *sample = &session->sample;
    char title[sizeof sample->name + 16];
    snprintf(title, sizeof title, "%s%s", sample->name,
             sample->size < sample->whole_size ? " (a sample)" : "");
    session->chart.title = title;
    session->chart.x_name = "ratio";
    session->chart.y_name = "PSNR, dB";
    return haul_chart_write(&session->chart, session->job->output, error);
}

static enum haul_status measure(struct session *session, struct haul_error *error)
{
    struct cli_job *job = session->job;
    const struct cli_options *options = job->options;
    HAUL_TRY(take_sample(job, &session->sample, error));
    session->rows = json_array();
    job->report = json_pack("{so}", "results", session->rows);
    report_sample(job->report, &session->sample);
    for (size_t index = 0; index < session->preset_count; index++)
        HAUL_TRY(
            try_preset(session, options->has_preset ? options->settings.preset : index, error));
    if (!options->json)
        cli_report_narrow(session->rows,
                          (const char *const[]){"absolute_bound", "bits_per_value",
                                                "max_pointwise_error", "rms_error", NULL});
    return job->output ? draw(session, error) : HAUL_OK;
}

static enum haul_status bench(struct cli_job *job, struct haul_error *error)
{
    const struct cli_options *options = job->options;
    bool has_bounds = options->bound_count > 0;
    struct session session = {
        .job = job,
        .bounds = has_bounds ? options->bounds : usual_bounds,
        .bound_count =
            has_bounds ? options->bound_count : sizeof usual_bounds / sizeof *usual_bounds,
        .preset_count = options->has_preset ? 1 : PRESET_COUNT,
    };
    enum haul_status status = measure(&session, error);
    free(session.sample.values);
    return status;
}

static int run(const struct cli_options *options)
{
    if (options->choice_count > 1 || (options->choice_count && options->choices->has_bound))
        return cli_wrong_call("--var takes one name here, with no bound");
    return cli_job_run(options, bench);
}

int command_bench(int argc, char **argv)
{
    return cli_with_options(argc, argv, &syntax, run);
}
