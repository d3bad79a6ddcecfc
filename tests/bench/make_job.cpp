// Usage: bench_make_job FOLDER RANKS STEPS
// Writes a tensor-parallel by data-parallel job as Kineto records it, with 96 collectives a step and a launch for each
// task. The matrix products of rank 21 take a tenth longer, and each host of eight ranks has its own clock.
// It writes a step at a time, since the tests' simulator holds a whole job in memory.

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <random>
#include <string>
#include <tuple>
#include <vector>

namespace {

using Time = std::int64_t;
constexpr Time microsecond = 1000;
constexpr Time millisecond = 1000 * microsecond;
constexpr int tensorRanks = 8;
constexpr int layers = 32;
constexpr int slowRank = 21;

struct Launch {
    Time ready = 0;
    int id = 0;
};

struct SimulatedRank {
    std::string text;
    Time offset = 0;
    double drift = 0;
    Time host = 0;
    Time device = 0;
    int launches = 0;
    std::vector<Launch> gradients;

    void appendMicroseconds(Time time)
    {
        text.append(std::to_string(time / 1000)).append(".").append(std::to_string(1000 + time % 1000), 1);
    }

    /// Thread 100 is the host's.
    void record(std::string_view category, std::string_view name, int thread, Time start, Time end, int launch = 0,
                std::string_view arguments = {})
    {
        const auto clock = [this](Time time) { return offset + time + Time(double(time) * drift); };
        text.append(R"({"ph":"X","cat":")").append(category).append(R"(","name":")").append(name);
        text.append(thread == 100 ? R"(","pid":100,"tid":)" : R"(","pid":0,"tid":)").append(std::to_string(thread));
        text.append(R"(,"ts":)");
        appendMicroseconds(clock(start));
        text.append(R"(,"dur":)");
        appendMicroseconds(clock(end) - clock(start));
        text.append(R"(,"args":{)").append(launch > 0 ? R"("correlation":)" + std::to_string(launch) : "");
        text.append(arguments).append("}},\n");
    }

    Launch launch(std::string_view op)
    {
        record("cpu_op", op, 100, host + microsecond, host + 19 * microsecond);
        record("cuda_runtime", "cudaLaunchKernel", 100, host + 10 * microsecond, host + 15 * microsecond, ++launches);
        host += 20 * microsecond;
        return {std::max(device + 2 * microsecond, host), launches};
    }
};

class SimulatedJob {
public:
    explicit SimulatedJob(int ranks) : m_ranks(std::size_t(ranks))
    {
        for (int first = 0; first < ranks; first += tensorRanks) {
            const Time offset = 7'000'000'000'000'000 + Time(m_random() % 10'000'000'000);
            const double drift = std::uniform_real_distribution(-20e-6, 20e-6)(m_random);
            for (const int rank : addGroup(first, first + tensorRanks, 1))
                std::tie(at(rank).offset, at(rank).drift) = std::pair(offset, drift);
        }
        m_tensorGroups = m_groups.size();
        for (int first = 0; first < tensorRanks; ++first)
            addGroup(first, ranks, tensorRanks);
        for (int rank = 0; rank < ranks; ++rank) {
            at(rank).text = R"({"distributedInfo":{"backend":"nccl","rank":)" + std::to_string(rank) +
                            R"(,"world_size":)" + std::to_string(ranks) + "},\"traceEvents\":[\n";
        }
    }

    void runStep(int step)
    {
        std::vector<Time> starts;
        starts.reserve(m_ranks.size());
        for (SimulatedRank& rank : m_ranks) {
            starts.push_back(rank.host);
            rank.record("user_annotation", "load_batch", 100, rank.host + microsecond, rank.host + 200 * microsecond);
            rank.host += 202 * microsecond;
            rank.gradients.clear();
        }
        for (int layer = 0; layer < 2 * layers; ++layer)
            runLayer(layer >= layers);
        reduceGradients();
        compute("adam", millisecond, 1);
        for (std::size_t n = 0; n < m_ranks.size(); ++n) {
            SimulatedRank& rank = m_ranks[n];
            rank.record("cuda_runtime", "cudaStreamSynchronize", 100, rank.host + microsecond,
                        rank.device + 5 * microsecond);
            rank.host = rank.device + 10 * microsecond;
            rank.record("user_annotation", "ProfilerStep#" + std::to_string(step), 100, starts[n], rank.host);
        }
    }

    bool flush(const std::filesystem::path& folder, bool isFirst, bool isLast)
    {
        for (std::size_t n = 0; n < m_ranks.size(); ++n) {
            std::string& text = m_ranks[n].text;
            if (isLast)
                text.replace(text.size() - 2, 2, "]}");
            std::ofstream file(folder / ("rank" + std::to_string(n) + ".json"),
                               isFirst ? std::ios::trunc : std::ios::app);
            if (!(file << text << std::flush))
                return false;
            text.clear();
        }
        return true;
    }

private:
    struct Group {
        std::vector<int> members;
        std::string arguments;
    };

    SimulatedRank& at(int rank) { return m_ranks[std::size_t(rank)]; }

    const std::vector<int>& addGroup(int first, int end, int stride)
    {
        Group& group = m_groups.emplace_back();
        std::string listed;
        for (int rank = first; rank < end; rank += stride) {
            group.members.push_back(rank);
            listed += (listed.empty() ? "" : ", ") + std::to_string(rank);
        }
        group.arguments = R"(,"Collective name":"allreduce","In msg nelems":16777216,"Out msg nelems":16777216,)"
                          R"("dtype":"BFloat16","Process Group Name":")" +
                          std::to_string(m_groups.size()) + R"(","Process Group Ranks":"[)" + listed + "]\"";
        return group.members;
    }

    void compute(std::string_view name, Time length, double slowness)
    {
        for (SimulatedRank& rank : m_ranks) {
            const Launch launch = rank.launch("aten::mm");
            rank.device =
                launch.ready + Time(double(length) * m_jitter(m_random) * (&rank == &at(slowRank) ? slowness : 1));
            rank.record("kernel", name, 7, launch.ready, rank.device, launch.id);
        }
    }

    void allReduce(const Group& group, const std::vector<Launch>& launches, int stream, Time transfer)
    {
        Time end = 0;
        for (const Launch& launch : launches)
            end = std::max(end, launch.ready + transfer);
        for (std::size_t n = 0; n < launches.size(); ++n) {
            SimulatedRank& rank = at(group.members[n]);
            const Time own = end + Time(m_random() % (10 * microsecond));
            rank.record("kernel", "ncclDevKernel_AllReduce_Sum_bf16_RING_LL", stream, launches[n].ready, own,
                        launches[n].id, group.arguments);
            rank.device = std::max(rank.device, own);
            m_lastEnds[std::size_t(group.members[n])] = own;
        }
    }

    void runLayer(bool isBackward)
    {
        compute(isBackward ? "gemm_backward" : "gemm_forward", (isBackward ? 6 : 3) * millisecond, 1.1);
        for (std::size_t index = 0; index < m_tensorGroups; ++index) {
            std::vector<Launch> launches;
            launches.reserve(tensorRanks);
            for (const int rank : m_groups[index].members)
                launches.push_back(at(rank).launch("nccl:all_reduce"));
            allReduce(m_groups[index], launches, 20, 300 * microsecond);
        }
        for (SimulatedRank& rank : m_ranks) {
            if (isBackward)
                rank.gradients.push_back(rank.launch("nccl:all_reduce"));
        }
    }

    /// On a stream of their own, beside the backward pass.
    void reduceGradients()
    {
        std::fill(m_lastEnds.begin(), m_lastEnds.end(), 0);
        for (std::size_t layer = 0; layer < layers; ++layer) {
            for (std::size_t index = m_tensorGroups; index < m_groups.size(); ++index) {
                std::vector<Launch> launches;
                launches.reserve(m_groups[index].members.size());
                for (const int rank : m_groups[index].members) {
                    const Launch launch = at(rank).gradients[layer];
                    launches.push_back(
                        {std::max(launch.ready, m_lastEnds[std::size_t(rank)] + 2 * microsecond), launch.id});
                }
                allReduce(m_groups[index], launches, 21, 3 * millisecond);
            }
        }
    }

    std::vector<SimulatedRank> m_ranks;
    std::vector<Time> m_lastEnds = std::vector<Time>(m_ranks.size());
    std::vector<Group> m_groups; ///< the tensor groups first
    std::size_t m_tensorGroups = 0;
    std::mt19937_64 m_random{1};
    std::normal_distribution<double> m_jitter{1, 0.01};
};

} // namespace

int main(int argc, char** argv)
try {
    const int ranks = argc == 4 ? std::stoi(argv[2]) : 0;
    if (ranks <= slowRank || ranks % tensorRanks != 0) {
        std::cerr << "Usage: bench_make_job FOLDER RANKS STEPS, with a multiple of 8 ranks from 24\n";
        return 2;
    }
    std::filesystem::create_directories(argv[1]);
    SimulatedJob job(ranks);
    for (int step = 0, steps = std::stoi(argv[3]); step < steps; ++step) {
        job.runStep(step);
        if (!job.flush(argv[1], step == 0, step + 1 == steps))
            throw std::runtime_error("the traces cannot be written");
    }
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
