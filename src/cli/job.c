#include "cli/job.h"

#include "base/error.h"
#include "cli/messages.h"
#include "cli/progress.h"
#include "cli/report.h"

#include <shorthaul/gpu_codec.h>

#include <signal.h>

/* Here, so that the signal handler can reach it. */
static struct haul_output output;

static void remove_draft_and_die(int number)
{
    haul_output_remove_draft(&output);
    raise(number);
}

static void guard_output(void)
{
    /* Batch systems warn of a time limit with the last three. */
    static const int fatal[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGTERM, SIGPIPE,
                                SIGALRM, SIGXCPU, SIGUSR1, SIGUSR2};
    struct sigaction handler = {.sa_handler = remove_draft_and_die, .sa_flags = SA_RESETHAND};
    for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++) {
        struct sigaction inherited; /* nohup ignores SIGHUP, and that must last */
        if (sigaction(fatal[i], NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN)
            sigaction(fatal[i], &handler, NULL);
    }
    /* A limit on the file size then makes write fail, with a reason. */
    signal(SIGXFSZ, SIG_IGN);
}

static enum haul_status work_into_output(struct cli_job *job, cli_work *work,
                                         struct haul_error *error)
{
    guard_output();
    job->output = &output;
    const struct haul_input *inputs[] = {&job->readers[0].input, &job->readers[1].input, NULL};
    enum haul_status status =
        haul_output_open(&output, job->options->output, job->options->force, inputs, error);
    if (status == HAUL_OK)
        status = work(job, error);
    if (status == HAUL_OK)
        status = haul_output_commit(&output, error);
    haul_output_close(&output);
    return status;
}

static enum haul_status work_with_progress(struct cli_job *job, cli_work *work,
                                           struct haul_error *error)
{
    struct cli_progress progress;
    job->readers[0].progress = cli_progress_start(&progress);
    enum haul_status status =
        job->options->output ? work_into_output(job, work, error) : work(job, error);
    cli_progress_stop(&progress);
    return status;
}

static enum haul_status create_codec(struct cli_job *job, struct haul_codec **codec,
                                     struct haul_error *error)
{
    struct cli_device wanted = job->options->device;
    if (!wanted.backend)
        return haul_codec_create(job->options->threads, codec, error);
    if (!job->device)
        HAUL_TRY(haul_device_open(wanted.backend, wanted.number, &job->device, error));
    return haul_codec_create_on(job->device, codec, error);
}

int cli_job_run(const struct cli_options *options, cli_work *work)
{
    struct cli_job job = {.options = options};
    struct haul_error error;
    enum haul_status status = HAUL_OK;
    int opened = 0;
    for (; status == HAUL_OK && opened < 2 && options->inputs[opened]; opened++) {
        status = haul_reader_open(&job.readers[opened], options->inputs[opened], options->threads,
                                  &error);
        if (status == HAUL_OK)
            status = create_codec(&job, &job.codecs[opened], &error);
    }
    if (status == HAUL_OK)
        status = work_with_progress(&job, work, &error);
    if (status == HAUL_OK && job.report)
        cli_report_print(job.report, options->json);

    json_decref(job.report);
    while (opened-- > 0) {
        haul_reader_close(&job.readers[opened]);
        haul_codec_destroy(job.codecs[opened]);
    }
    if (job.device)
        haul_device_close(job.device);
    return cli_outcome(status, &error);
}
