/* The subcommands, a file each; main.c lists them.
 *
 * Each receives its own arguments, with "shorthaul NAME" in argv[0], so that getopt_long's
 * complaints read like ours. Each returns the exit status, through the calls in messages.h. */
#ifndef HAUL_CLI_COMMANDS_H
#define HAUL_CLI_COMMANDS_H

int command_bench(int argc, char **argv);
int command_compare(int argc, char **argv);
int command_compress(int argc, char **argv);
int command_decompress(int argc, char **argv);
int command_info(int argc, char **argv);
int command_run(int argc, char **argv);

#endif
