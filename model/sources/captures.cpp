#include "model/sources/captures.h"

#include "model/base/text.h"
#include "model/formats/formats.h"

#include <QFileInfo>

#include <map>
#include <set>

namespace rankline {
namespace {

struct Take {
    CapturePlan::Member member;
    QStringList parts; ///< of its path
    double stamp = 0;
};

using Takes = std::vector<Take>;
/// The captures of one set of ranks, in order.
using Cycles = std::vector<Takes>;

/// Equal for the recordings of one process.
QString workerOf(const QString& home)
{
    QString worker = withoutStamps(home);
    for (const Layout* layout : allLayouts())
        worker = layout->withoutStage(worker);
    return worker;
}

Takes numberRecordings(const std::vector<Recording>& recordings)
{
    std::set<int> taken;
    for (const Recording& recording : recordings) {
        if (recording.rank)
            taken.insert(*recording.rank);
    }
    std::map<std::pair<QString, int>, int> rankOfWorker;
    int free = 0;
    Takes takes;
    for (const Recording& recording : recordings) {
        std::optional<int> rank = recording.rank;
        if (!rank) {
            while (taken.contains(free))
                ++free;
            rank = rankOfWorker.emplace(std::pair(workerOf(recording.home), recording.part), free).first->second;
            taken.insert(*rank);
        }
        takes.push_back({{*rank, takes.size()}, recording.home.split(u'/'), stampOf(recording.home)});
    }
    return takes;
}

/// Within one folder, a rank's recordings follow each other in time.
Cycles splitByTime(Takes takes)
{
    std::stable_sort(takes.begin(), takes.end(), [](const Take& a, const Take& b) { return a.stamp < b.stamp; });
    std::map<int, Takes> byRank;
    for (const Take& take : takes)
        byRank[take.member.rank].push_back(take);
    Takes complete;
    for (const auto& [rank, own] : byRank) {
        if (own.size() > complete.size())
            complete = own;
    }
    Cycles cycles(complete.size());
    for (const auto& [rank, own] : byRank) {
        std::size_t cycle = 0;
        for (std::size_t i = 0; i < own.size(); ++i) {
            // A rank that lacks a cycle goes with the nearest in time.
            const double stamp = own[i].stamp;
            const auto distance = [&](std::size_t to) { return std::abs(complete[to].stamp - stamp); };
            while (cycle + own.size() - i < complete.size() && distance(cycle + 1) < distance(cycle))
                ++cycle;
            cycles[cycle++].push_back(own[i]);
        }
    }
    return cycles;
}

/// Folders with different ranks are hosts of one job. Folders that share a rank are separate recordings.
Cycles splitByFolder(const Takes& takes, qsizetype depth)
{
    Takes here;
    const auto naturalLess = [](const QString& a, const QString& b) {
        const int order = naturalCompare(a, b);
        return order != 0 ? order < 0 : a < b; // node1 and node01 are two folders
    };
    std::map<QString, Takes, decltype(naturalLess)> folders(naturalLess);
    for (const Take& take : takes)
        (depth + 1 >= take.parts.size() ? here : folders[take.parts[depth]]).push_back(take);

    std::vector<std::pair<std::set<int>, Cycles>> jobs;
    std::map<int, std::size_t> firstJobWithout; // by rank, which spares a search from the start for every folder
    const auto place = [&](const Takes& part, const Cycles& cycles) {
        std::size_t first = 0;
        for (const Take& take : part) {
            std::size_t& index = firstJobWithout[take.member.rank];
            while (index < jobs.size() && jobs[index].first.contains(take.member.rank))
                ++index;
            first = std::max(first, index);
        }
        auto job = std::find_if(jobs.begin() + std::ptrdiff_t(first), jobs.end(), [&](const auto& known) {
            return std::none_of(part.begin(), part.end(),
                                [&](const Take& take) { return known.first.contains(take.member.rank); });
        });
        if (job == jobs.end())
            job = jobs.emplace(jobs.end());
        for (const Take& take : part)
            job->first.insert(take.member.rank);
        job->second.resize(std::max(job->second.size(), cycles.size()));
        for (std::size_t i = 0; i < cycles.size(); ++i)
            job->second[i].insert(job->second[i].end(), cycles[i].begin(), cycles[i].end());
    };
    place(here, splitByTime(here));
    for (const auto& [name, part] : folders)
        place(part, splitByFolder(part, depth + 1));
    Cycles all;
    for (const auto& job : jobs)
        all.insert(all.end(), job.second.begin(), job.second.end());
    return all;
}

/// The deepest folder that holds all of a capture.
QString commonFolderName(const Takes& takes)
{
    const QStringList& first = takes.front().parts;
    qsizetype shared = first.size() - 1;
    for (const Take& take : takes)
        shared = std::min<qsizetype>(
            shared,
            std::mismatch(first.begin(), first.end(), take.parts.begin(), take.parts.end()).first - first.begin());
    return first.value(shared - 1);
}

} // namespace

std::vector<CapturePlan> planCaptures(const std::vector<Recording>& recordings)
{
    std::vector<CapturePlan> plans;
    for (const Takes& takes : splitByFolder(numberRecordings(recordings), 0)) {
        CapturePlan& plan = plans.emplace_back();
        plan.name = fill(u"%1: %2"_s, plans.size() - 1, commonFolderName(takes));
        for (const Take& take : takes)
            plan.members.push_back(take.member);
        std::sort(plan.members.begin(), plan.members.end(), [](auto a, auto b) { return a.rank < b.rank; });
    }
    plans.resize(std::max<std::size_t>(plans.size(), 1));
    return plans;
}

} // namespace rankline
