#include "tests/support/cluster.h"

#include <QCoreApplication>

/// Usage: bench_make_cluster FOLDER RANKS. Writes a simulated job in which rank 77 is slow.
int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    const QStringList arguments = QCoreApplication::arguments();
    const rankline::test::Cluster cluster(
        arguments.value(1),
        {.tensor = 8, .data = arguments.value(2).toInt() / 8, .steps = 20, .layers = 8, .slowKernelRanks = {77}});
}
