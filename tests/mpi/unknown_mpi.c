/* An MPI of an ABI that no layer knows. */
#pragma GCC visibility push(default)
int MPI_Init(const int *argc, char ***argv);
int MPI_Barrier(long comm);
#pragma GCC visibility pop

int MPI_Init(const int *argc, char ***argv)
{
    return argc || argv;
}

int MPI_Barrier(long comm)
{
    return (int)(comm >> 32);
}
