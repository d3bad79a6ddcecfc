#include "app/commands/command_line.h"
#include "model/base/process_end.h"

int main(int argc, char** argv)
{
    return rankline::endProcess(rankline::runCommandLine(argc, argv));
}
