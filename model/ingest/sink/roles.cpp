#include "model/ingest/sink/roles.h"

#include "model/base/text.h"

#include <QRegularExpression>

#include <map>

namespace rankline {
namespace {

bool mentions(std::string_view text, std::string_view part)
{
    return text.find(part) != std::string_view::npos;
}

bool isCommunicationKernel(std::string_view name)
{
    if (name.starts_with("void "))
        name.remove_prefix(5);
    return (name.starts_with("nccl") || name.starts_with("rccl") || name.starts_with("msccl")) &&
           mentions(name, "Kernel");
}

/// Old releases type most kernels as "Other", so the name has to help.
Role ascendTaskRole(std::string_view name, std::string_view type)
{
    if (name.starts_with("hcom_") || name.ends_with("AicpuKernel") || name.ends_with("AivKernel") || type == "MsTx" ||
        type == "HCCL" || type == "COMMUNICATION")
        return Role::DeviceTask;
    if (name.starts_with("MEMCPY") || name.starts_with("MEMSET"))
        return Role::Copy;
    if (name == type || (type.ends_with("_SQE") && type != "DSA_SQE"))
        return Role::DeviceTask;
    const bool runsOnCores = type.starts_with("AI_") || type.starts_with("MIX_") || type.starts_with("KERNEL_");
    const bool hasOwnName = std::any_of(name.begin(), name.end(), [](char c) { return c >= 'a' && c <= 'z'; });
    return runsOnCores || hasOwnName ? Role::Kernel : Role::DeviceTask;
}

Role roleOfUncategorised(std::string_view name)
{
    static const std::map<std::string_view, Role> overlap{{"Computing", Role::Computing},
                                                          {"Communication", Role::Communication},
                                                          {"Communication(Not Overlapped)", Role::NotOverlapped},
                                                          {"Free", Role::Free}};
    if (const auto found = overlap.find(name); found != overlap.end())
        return found->second;
    if (isCommunicationKernel(name) || (name.starts_with("hcom_") && parseHcclName(toText(name))))
        return Role::Collective;
    for (const std::string_view layer :
         {"AscendCL@", "Runtime@", "Node@", "Model@", "GE@", "Hccl@", "Communication@"}) {
        if (name.starts_with(layer))
            return Role::Runtime;
    }
    return Role::Other;
}

} // namespace

Role roleOf(std::string_view name, std::string_view category, std::string_view taskType)
{
    static const std::map<std::string_view, Role> byCategory{{"python_function", Role::PythonFrame},
                                                             {"cpu_op", Role::HostOp},
                                                             {"Operator", Role::HostOp},
                                                             {"user_annotation", Role::Annotation},
                                                             {"mstx", Role::Annotation},
                                                             {"kernel", Role::Kernel},
                                                             {"Kernel", Role::Kernel},
                                                             {"gpu_memcpy", Role::Copy},
                                                             {"gpu_memset", Role::Copy},
                                                             {"Memcpy", Role::Copy},
                                                             {"Memset", Role::Copy},
                                                             {"cuda_runtime", Role::Runtime},
                                                             {"cuda_driver", Role::Runtime},
                                                             {"xpu_runtime", Role::Runtime},
                                                             {"Runtime", Role::Runtime},
                                                             {"cann", Role::Runtime},
                                                             {"enqueue", Role::Runtime},
                                                             {"dequeue", Role::Runtime},
                                                             {"cuda_sync", Role::DeviceTask},
                                                             {"cuda_event", Role::DeviceTask},
                                                             {"Trace", Role::ProfilerSpan},
                                                             {"gpu_user_annotation", Role::DeviceAnnotation}};
    if (!taskType.empty())
        return ascendTaskRole(name, taskType);
    const auto known = byCategory.find(category);
    const Role role = known == byCategory.end() ? roleOfUncategorised(name) : known->second;
    if (role == Role::PythonFrame || role == Role::DeviceAnnotation)
        return role;
    if (name.starts_with("ProfilerStep#") && stepNumberOf(toText(name)))
        return Role::Step;
    // An NCCL call is counted at its kernel. Gloo has none.
    if ((role == Role::Kernel && isCommunicationKernel(name)) || name.starts_with("gloo:"))
        return Role::Collective;
    return role;
}

std::optional<int> stepNumberOf(QStringView name)
{
    bool isNumber = false;
    const int number = name.sliced(name.indexOf(u'#') + 1).toInt(&isNumber);
    return isNumber && number >= 0 ? std::optional(number) : std::nullopt;
}

std::optional<HcclName> parseHcclName(const QString& name)
{
    static const QRegularExpression grammar(uR"(^hcom_([A-Za-z0-9]+)_(?:AicpuKernel)?_(\d{3})_(-?\d+)(?:_\d+)?$)"_s);
    const auto match = grammar.match(name);
    if (!match.hasMatch())
        return std::nullopt;
    return HcclName{match.captured(1), match.captured(2), match.capturedView(3).toLongLong()};
}

QString hcclGroupHash(const QString& communicator)
{
    std::uint32_t high = 0;
    std::uint32_t low = 0;
    for (const char c : communicator.toUtf8()) {
        high = high * 29 + static_cast<unsigned char>(c);
        low = low * 131 + static_cast<unsigned char>(c);
    }
    return toText(std::uint64_t{high} << 32 | low);
}

QString collectiveKindOf(const QString& text)
{
    const QString plain = text.toLower().remove(u'_').replace(u"receive"_s, u"recv"_s);
    // Longer kinds come before those that they contain.
    for (const QString& kind :
         {u"allreduce"_s, u"allgather"_s, u"reducescatter"_s, u"alltoall"_s, u"batchsendrecv"_s, u"sendrecv"_s,
          u"broadcast"_s, u"barrier"_s, u"send"_s, u"recv"_s, u"gather"_s, u"scatter"_s, u"reduce"_s}) {
        if (plain.contains(kind))
            return kind;
    }
    return {};
}

} // namespace rankline
