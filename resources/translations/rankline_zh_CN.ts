<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name>Text</name>
    <message>
        <source>Device time launched</source>
        <translation>下发的设备耗时</translation>
    </message>
    <message>
        <source>Of that, communication</source>
        <translation>其中通信</translation>
    </message>
    <message>
        <source>Tasks launched</source>
        <translation>下发的任务数</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>What moved the step</source>
        <translation>是什么改变了迭代耗时</translation>
    </message>
    <message>
        <source>The parts add up to the change. Work that is now hidden or exposed takes as long as before, but the step waits for less or more of it.</source>
        <translation>各部分之和等于总变化。“转为被掩盖”或“转为暴露”的工作耗时未变，只是迭代等待它的时间变少或变多了。</translation>
    </message>
    <message>
        <source>Findings</source>
        <translation>分析结果</translation>
    </message>
    <message>
        <source>it holds %1 twice, as if several files were joined. Open those files instead</source>
        <translation>其中有两份 %1，像是由多个文件拼接而成。请改为打开那些文件</translation>
    </message>
    <message>
        <source>the pickle is cut short, and a part of it would mislead</source>
        <translation>pickle 不完整，只读一部分会造成误导</translation>
    </message>
    <message>
        <source>it holds more than %1</source>
        <translation>它占用的内存超过 %1</translation>
    </message>
    <message>
        <source>one of its entries has no valid &quot;%1&quot;</source>
        <translation>其中一个条目没有有效的 &quot;%1&quot;</translation>
    </message>
    <message>
        <source>it has more than %1 different frames</source>
        <translation>它的不同栈帧超过 %1 个</translation>
    </message>
    <message>
        <source>The workspace file %1 is damaged: %2. Run &quot;rankline import&quot; on the profile to replace it.</source>
        <translation>工作区文件 %1 已损坏：%2。请对性能数据运行“rankline import”以替换它。</translation>
    </message>
</context>
<context>
    <name>rankline::Aligner</name>
    <message>
        <source>Align Automatically</source>
        <translation>自动对齐</translation>
    </message>
    <message>
        <source>These ranks could not be aligned and stay put: %1. Rank %2: %3.</source>
        <translation>以下 Rank 无法对齐，保持不动：%1。Rank %2：%3。</translation>
    </message>
    <message>
        <source>Align on Anchor</source>
        <translation>按锚点对齐</translation>
    </message>
    <message>
        <source>Reset Alignment</source>
        <translation>重置对齐</translation>
    </message>
    <message>
        <source>Set Offset</source>
        <translation>设置偏移量</translation>
    </message>
    <message>
        <source>Several offsets fit some ranks about equally well. Choose one under Data &gt; Alignment.</source>
        <translation>有多个偏移对部分 Rank 同样合适。请在“数据 &gt; 对齐”中选择一个。</translation>
    </message>
    <message>
        <source>Choose Candidate</source>
        <translation>选择候选偏移</translation>
    </message>
</context>
<context>
    <name>rankline::AlignmentPanel</name>
    <message>
        <source>Alignment</source>
        <translation>对齐</translation>
    </message>
    <message>
        <source>Reset</source>
        <translation>重置</translation>
    </message>
    <message>
        <source>Align Automatically</source>
        <translation>自动对齐</translation>
    </message>
    <message>
        <source>Choose Anchor…</source>
        <translation>选择锚点…</translation>
    </message>
    <message>
        <source>Go back to the recorded clocks</source>
        <translation>恢复为原始时钟</translation>
    </message>
    <message>
        <source>such as -1.5 ms</source>
        <translation>例如 -1.5 ms</translation>
    </message>
    <message>
        <source>Type an offset with its unit, and press Enter</source>
        <translation>输入带单位的偏移量，然后按 Enter</translation>
    </message>
    <message>
        <source>Open a profile to align its ranks.</source>
        <translation>打开性能数据以对齐各 Rank。</translation>
    </message>
    <message>
        <source>They disagree, so waits are measured on an automatic alignment.</source>
        <translation>各时钟不一致，因此等待时间按自动对齐的结果计算。</translation>
    </message>
    <message>
        <source>They agree within what can be measured.</source>
        <translation>各时钟在可测量的精度内一致。</translation>
    </message>
    <message>
        <source>Offset of a rank</source>
        <translation>Rank 的偏移量</translation>
    </message>
    <message>
        <source>Offset of rank %1</source>
        <translation>Rank %1 的偏移量</translation>
    </message>
    <message>
        <source>Candidate offsets</source>
        <translation>候选偏移</translation>
    </message>
    <message>
        <source>Choose a candidate</source>
        <translation>选择候选偏移</translation>
    </message>
    <message>
        <source>Select a rank that several offsets fit to choose among them, or choose an anchor.</source>
        <translation>选中有多个候选偏移的 Rank 以从中选择，或选择锚点。</translation>
    </message>
    <message>
        <source>These clock offsets fit about equally well. Ranks that were aligned to this rank move with it.</source>
        <translation>这些时钟偏移量的吻合程度相近。以此 Rank 为参照对齐的其他 Rank 会随之移动。</translation>
    </message>
</context>
<context>
    <name>rankline::AnalysisProgress</name>
    <message>
        <source>Progress of the analysis</source>
        <translation>分析进度</translation>
    </message>
    <message>
        <source>The analysis was stopped.</source>
        <translation>分析已停止。</translation>
    </message>
    <message>
        <source>Following what each step waited for…</source>
        <translation>正在追踪每个迭代在等待什么…</translation>
    </message>
    <message>
        <source>Matching the collectives of all ranks…</source>
        <translation>正在匹配所有 Rank 的集合通信…</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
</context>
<context>
    <name>rankline::AnchorDialog</name>
    <message>
        <source>Communication ops</source>
        <translation>通信算子</translation>
    </message>
    <message>
        <source>Align on a Collective</source>
        <translation>按集合通信对齐</translation>
    </message>
    <message>
        <source>Reference rank</source>
        <translation>基准 Rank</translation>
    </message>
    <message>
        <source>Rank %1</source>
        <translation>Rank %1</translation>
    </message>
    <message>
        <source>Edge</source>
        <translation>对齐位置</translation>
    </message>
    <message>
        <source>Align the ends</source>
        <translation>对齐结束时间</translation>
    </message>
    <message>
        <source>Align the starts</source>
        <translation>对齐开始时间</translation>
    </message>
    <message>
        <source>This rank stays put, and the others move to it. The members of a collective start at different times but end together, so ends are the safer choice.</source>
        <translation>此 Rank 保持不动，其他 Rank 向它对齐。集合通信的各成员开始时间不同，但同时结束，因此对齐结束时间更可靠。</translation>
    </message>
    <message>
        <source>Align</source>
        <translation>对齐</translation>
    </message>
    <message>
        <source>This rank recorded no communication ops. Right-click any slice in the timeline to align on it.</source>
        <translation>此 Rank 未记录通信算子。可在时间线中右键单击任意切片，按它对齐。</translation>
    </message>
    <message>
        <source>Measuring the waits…</source>
        <translation>正在测量等待时间…</translation>
    </message>
</context>
<context>
    <name>rankline::ArgumentTree</name>
    <message>
        <source>Arguments</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>Argument</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>值</translation>
    </message>
    <message>
        <source>Copy Value</source>
        <translation>复制值</translation>
    </message>
    <message>
        <source>Copy All as JSON</source>
        <translation>全部复制为 JSON</translation>
    </message>
    <message>
        <source>Copy the value to get the rest</source>
        <translation>复制该值可获取完整内容</translation>
    </message>
</context>
<context>
    <name>rankline::BandwidthChart</name>
    <message>
        <source>Bandwidth by size</source>
        <translation>按消息大小的带宽</translation>
    </message>
    <message>
        <source>Message size</source>
        <translation>消息大小</translation>
    </message>
    <message>
        <source>%1 (lower bound)</source>
        <translation>%1（下限）</translation>
    </message>
    <message>
        <source>No sizes of collectives were recorded, so there is no bandwidth to show.</source>
        <translation>没有记录集合通信的大小，因此无法显示带宽。</translation>
    </message>
    <message>
        <source>Bus bandwidth (GB/s)</source>
        <translation>总线带宽 (GB/s)</translation>
    </message>
    <message>
        <source>Algorithm bandwidth (GB/s)</source>
        <translation>算法带宽 (GB/s)</translation>
    </message>
    <message>
        <source>%1 of %2: %3 GB/s
%4. Calls: %5
%6</source>
        <translation>%1，%2：%3 GB/s
%4。调用次数：%5
%6</translation>
    </message>
</context>
<context>
    <name>rankline::Banner</name>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
</context>
<context>
    <name>rankline::BreakdownPanel</name>
    <message>
        <source>Breakdown</source>
        <translation>耗时拆解</translation>
    </message>
    <message>
        <source>Breakdown chart</source>
        <translation>耗时拆解图</translation>
    </message>
    <message>
        <source>Computing</source>
        <translation>计算</translation>
    </message>
    <message>
        <source>Not Overlapped</source>
        <translation>未掩盖通信</translation>
    </message>
    <message>
        <source>Free</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>By rank</source>
        <translation>按 Rank</translation>
    </message>
    <message>
        <source>By rank and step</source>
        <translation>按 Rank 和迭代</translation>
    </message>
    <message>
        <source>Rows of the breakdown</source>
        <translation>耗时拆解的行</translation>
    </message>
    <message>
        <source>Open a profile to see how its ranks spent their time.</source>
        <translation>打开性能数据以查看各 Rank 的耗时分布。</translation>
    </message>
    <message>
        <source>No steps were recorded.</source>
        <translation>未记录迭代。</translation>
    </message>
    <message>
        <source>No computing or communication was recorded.</source>
        <translation>未记录计算或通信。</translation>
    </message>
    <message>
        <source>Step %1</source>
        <translation>迭代 %1</translation>
    </message>
    <message>
        <source>Whole capture</source>
        <translation>整次采集</translation>
    </message>
    <message>
        <source>Rank</source>
        <translation>Rank</translation>
    </message>
</context>
<context>
    <name>rankline::Card</name>
    <message>
        <source>Open %1</source>
        <translation>打开%1</translation>
    </message>
</context>
<context>
    <name>rankline::CausesPage</name>
    <message>
        <source>Summing up…</source>
        <translation>正在汇总…</translation>
    </message>
</context>
<context>
    <name>rankline::ChangeStacks</name>
    <message>
        <source>Python frames</source>
        <translation>Python 栈帧</translation>
    </message>
    <message>
        <source>Weight</source>
        <translation>权重</translation>
    </message>
    <message>
        <source>Device time launched</source>
        <translation>下发的设备耗时</translation>
    </message>
    <message>
        <source>Host time</source>
        <translation>Host 耗时</translation>
    </message>
    <message>
        <source>Double-click to see it in the timeline</source>
        <translation>双击可在时间线中查看</translation>
    </message>
    <message>
        <source>CSV…</source>
        <translation>CSV…</translation>
    </message>
    <message>
        <source>Summing up…</source>
        <translation>正在汇总…</translation>
    </message>
    <message>
        <source>Save as CSV</source>
        <translation>另存为 CSV</translation>
    </message>
    <message>
        <source>Changed calls</source>
        <translation>有变化的调用</translation>
    </message>
    <message>
        <source>CSV files (*.csv)</source>
        <translation>CSV 文件 (*.csv)</translation>
    </message>
</context>
<context>
    <name>rankline::ChangeTable</name>
    <message>
        <source>Summing up…</source>
        <translation>正在汇总…</translation>
    </message>
    <message>
        <source>Nothing to compare</source>
        <translation>没有可对比的内容</translation>
    </message>
</context>
<context>
    <name>rankline::Chart</name>
    <message>
        <source>&amp;Copy Chart</source>
        <translation>复制图表(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Save Chart…</source>
        <translation>保存图表(&amp;S)…</translation>
    </message>
    <message>
        <source>&amp;Reset Zoom</source>
        <translation>重置缩放(&amp;R)</translation>
    </message>
    <message>
        <source>Save Chart</source>
        <translation>保存图表</translation>
    </message>
</context>
<context>
    <name>rankline::CollectivesPanel</name>
    <message>
        <source>Collectives</source>
        <translation>集合通信</translation>
    </message>
    <message>
        <source>Matched ops: %1. Groups: %2.</source>
        <translation>已匹配算子：%1。通信域：%2。</translation>
    </message>
    <message>
        <source>Summing up…</source>
        <translation>正在汇总…</translation>
    </message>
</context>
<context>
    <name>rankline::ColorButton</name>
    <message>
        <source>Colour</source>
        <translation>颜色</translation>
    </message>
</context>
<context>
    <name>rankline::ColorRulesDialog</name>
    <message>
        <source>Colour Rules</source>
        <translation>颜色规则</translation>
    </message>
    <message>
        <source>&amp;Add</source>
        <translation>添加(&amp;A)</translation>
    </message>
    <message>
        <source>&amp;Remove</source>
        <translation>移除(&amp;R)</translation>
    </message>
    <message>
        <source>Move &amp;Up</source>
        <translation>上移(&amp;U)</translation>
    </message>
    <message>
        <source>Move &amp;Down</source>
        <translation>下移(&amp;D)</translation>
    </message>
    <message>
        <source>Re&amp;set</source>
        <translation>重置(&amp;S)</translation>
    </message>
    <message>
        <source>Edit Colour Rules</source>
        <translation>编辑颜色规则</translation>
    </message>
    <message>
        <source>The first rule that matches colours a slice. A pattern fits the recorded name or the label in the timeline; * stands for any text and ? for one character.</source>
        <translation>切片由第一条匹配的规则着色。模式可匹配记录的名称或时间线上的标签；* 代表任意文本，? 代表一个字符。</translation>
    </message>
    <message>
        <source>Remove the rules that are not kept for all profiles</source>
        <translation>移除未保留用于所有性能数据的规则</translation>
    </message>
    <message>
        <source>&amp;Import…</source>
        <translation>导入(&amp;I)…</translation>
    </message>
    <message>
        <source>&amp;Export…</source>
        <translation>导出(&amp;E)…</translation>
    </message>
    <message>
        <source>Export Colour Rules</source>
        <translation>导出颜色规则</translation>
    </message>
    <message>
        <source>Colour rules (*.json)</source>
        <translation>颜色规则 (*.json)</translation>
    </message>
    <message>
        <source>Import Colour Rules</source>
        <translation>导入颜色规则</translation>
    </message>
</context>
<context>
    <name>rankline::ColorRulesTable</name>
    <message>
        <source>Colour rules</source>
        <translation>颜色规则</translation>
    </message>
    <message>
        <source>Pattern</source>
        <translation>模式</translation>
    </message>
    <message>
        <source>Applies to</source>
        <translation>匹配对象</translation>
    </message>
    <message>
        <source>Matches</source>
        <translation>匹配数</translation>
    </message>
    <message>
        <source>Colour</source>
        <translation>颜色</translation>
    </message>
    <message>
        <source>Keep for</source>
        <translation>保留用于</translation>
    </message>
    <message>
        <source>The slices of all ranks that the rule colours</source>
        <translation>所有 Rank 中由此规则着色的切片数</translation>
    </message>
    <message>
        <source>Name or label</source>
        <translation>名称或标签</translation>
    </message>
    <message>
        <source>Category</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>All profiles</source>
        <translation>所有性能数据</translation>
    </message>
    <message>
        <source>Pattern of rule %1</source>
        <translation>规则 %1 的模式</translation>
    </message>
    <message>
        <source>What rule %1 applies to</source>
        <translation>规则 %1 的匹配对象</translation>
    </message>
    <message>
        <source>Colour of rule %1</source>
        <translation>规则 %1 的颜色</translation>
    </message>
    <message>
        <source>Keep rule %1 for all profiles</source>
        <translation>将规则 %1 保留用于所有性能数据</translation>
    </message>
    <message>
        <source>No match</source>
        <translation>无匹配</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 / %2</translation>
    </message>
    <message>
        <source>The other matching slices are coloured by earlier rules</source>
        <translation>其余匹配的切片已由排在前面的规则着色</translation>
    </message>
</context>
<context>
    <name>rankline::CommandPalette</name>
    <message>
        <source>Command Palette</source>
        <translation>命令面板</translation>
    </message>
    <message>
        <source>Command or place</source>
        <translation>命令或位置</translation>
    </message>
    <message>
        <source>A command, finding, rank, step or lane</source>
        <translation>命令、分析结果、Rank、迭代或泳道</translation>
    </message>
    <message>
        <source>A command</source>
        <translation>命令</translation>
    </message>
    <message>
        <source>Matches</source>
        <translation>匹配对象</translation>
    </message>
    <message>
        <source>↑ ↓ to choose, Enter to go, Esc to close</source>
        <translation>↑ ↓ 选择，Enter 前往，Esc 关闭</translation>
    </message>
    <message>
        <source>Nothing has that name. Ctrl+F searches the slices.</source>
        <translation>没有这个名称。按 Ctrl+F 可搜索切片。</translation>
    </message>
</context>
<context>
    <name>rankline::CommunicationPage</name>
    <message>
        <source>Link Matrix</source>
        <translation>链路矩阵</translation>
    </message>
    <message>
        <source>Links</source>
        <translation>链路</translation>
    </message>
    <message>
        <source>Views of the links</source>
        <translation>链路的视图</translation>
    </message>
    <message>
        <source>Summing up…</source>
        <translation>正在汇总…</translation>
    </message>
</context>
<context>
    <name>rankline::CompareChooser</name>
    <message>
        <source>Or a recent one:</source>
        <translation>或选择最近打开的：</translation>
    </message>
    <message>
        <source>Back to the Comparison</source>
        <translation>返回对比</translation>
    </message>
    <message>
        <source>Recent profiles to compare with</source>
        <translation>可用于对比的最近性能数据</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>迭代</translation>
    </message>
    <message>
        <source>Compare Steps</source>
        <translation>对比迭代</translation>
    </message>
    <message>
        <source>Ranks</source>
        <translation>Rank</translation>
    </message>
    <message>
        <source>Compare Ranks</source>
        <translation>对比 Rank</translation>
    </message>
    <message>
        <source>Captures</source>
        <translation>采集</translation>
    </message>
    <message>
        <source>Compare Captures</source>
        <translation>对比采集</translation>
    </message>
    <message>
        <source>What changed?</source>
        <translation>发生了什么变化？</translation>
    </message>
    <message>
        <source>A comparison says how the step time changed, whether that is more than noise, and which work moved it. It shows both sides on one timeline.</source>
        <translation>对比会说明迭代耗时如何变化、变化是否超出噪声，以及是哪些工作造成的，并在同一条时间线上显示双方。</translation>
    </message>
    <message>
        <source>Another profile</source>
        <translation>另一份性能数据</translation>
    </message>
    <message>
        <source>Two parts of this profile</source>
        <translation>本性能数据的两个部分</translation>
    </message>
    <message>
        <source>Folder or Workspace…</source>
        <translation>文件夹或工作区…</translation>
    </message>
    <message>
        <source>Trace Files…</source>
        <translation>Trace 文件…</translation>
    </message>
    <message>
        <source>Compare with a Profile</source>
        <translation>与性能数据对比</translation>
    </message>
    <message>
        <source>or drop it on the window</source>
        <translation>或将其拖放到窗口中</translation>
    </message>
    <message>
        <source>%1: base</source>
        <translation>%1：基线</translation>
    </message>
    <message>
        <source>%1: new</source>
        <translation>%1：新运行</translation>
    </message>
    <message>
        <source>%1 is the base, and the other is the new run. You can swap them afterwards.</source>
        <translation>%1 是基线，另一份是新运行。之后可以互换。</translation>
    </message>
    <message>
        <source>No steps are marked</source>
        <translation>没有标记迭代</translation>
    </message>
    <message>
        <source>Finding the steps…</source>
        <translation>正在查找迭代…</translation>
    </message>
    <message>
        <source>Step %1</source>
        <translation>迭代 %1</translation>
    </message>
    <message>
        <source>Rank %1</source>
        <translation>Rank %1</translation>
    </message>
</context>
<context>
    <name>rankline::ComparePage</name>
    <message>
        <source>Why there is no comparison</source>
        <translation>无法对比的原因</translation>
    </message>
    <message>
        <source>Forget It</source>
        <translation>不再保留</translation>
    </message>
    <message>
        <source>The comparison was cancelled.</source>
        <translation>对比已取消。</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>Status of the comparison</source>
        <translation>对比状态</translation>
    </message>
    <message>
        <source>What is compared</source>
        <translation>对比的内容</translation>
    </message>
    <message>
        <source>Swap</source>
        <translation>互换</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>变化</translation>
    </message>
    <message>
        <source>Compare with Something Else…</source>
        <translation>与其他内容对比…</translation>
    </message>
    <message>
        <source>Captures, Ranks and Steps…</source>
        <translation>采集、Rank 与迭代…</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Comparison as HTML Page…</source>
        <translation>将对比保存为 HTML 页面…</translation>
    </message>
    <message>
        <source>Timeline as Figure…</source>
        <translation>将时间线保存为图片…</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Waiting for all ranks of the open profile…</source>
        <translation>正在等待已打开性能数据的所有 Rank…</translation>
    </message>
    <message>
        <source>Opening the other profile…</source>
        <translation>正在打开另一份性能数据…</translation>
    </message>
    <message>
        <source>Following the critical paths of both sides…</source>
        <translation>正在追踪双方的关键路径…</translation>
    </message>
    <message>
        <source>Base: &lt;b&gt;%1&lt;/b&gt; &amp;nbsp;→&amp;nbsp; New: &lt;b&gt;%2&lt;/b&gt;</source>
        <translation>基线：&lt;b&gt;%1&lt;/b&gt; &amp;nbsp;→&amp;nbsp; 新运行：&lt;b&gt;%2&lt;/b&gt;</translation>
    </message>
    <message>
        <source>&lt;p style=&apos;white-space:pre&apos;&gt;Base: %1&lt;br&gt;New: %2&lt;/p&gt;</source>
        <translation>&lt;p style=&apos;white-space:pre&apos;&gt;基线：%1&lt;br&gt;新运行：%2&lt;/p&gt;</translation>
    </message>
    <message>
        <source>Save Comparison</source>
        <translation>保存对比</translation>
    </message>
    <message>
        <source>Web pages (*.html)</source>
        <translation>网页 (*.html)</translation>
    </message>
    <message>
        <source>Save Figure</source>
        <translation>保存图片</translation>
    </message>
    <message>
        <source>The timeline is still being lined up. Try again when it is shown.</source>
        <translation>时间线仍在对齐中。请在其显示后重试。</translation>
    </message>
    <message>
        <source>Saved %1</source>
        <translation>已保存 %1</translation>
    </message>
    <message>
        <source>Writing the file…</source>
        <translation>正在写入文件…</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>There is no comparison to save yet. The Timeline page exports the open run.</source>
        <translation>还没有可保存的对比。在时间线页面可导出当前打开的运行。</translation>
    </message>
</context>
<context>
    <name>rankline::Comparer</name>
    <message>
        <source>This profile was compared with %1, which is no longer there.</source>
        <translation>此性能数据曾与 %1 对比，但后者已不存在。</translation>
    </message>
</context>
<context>
    <name>rankline::ComparisonView</name>
    <message>
        <source>What changed</source>
        <translation>变化内容</translation>
    </message>
    <message>
        <source>Noise</source>
        <translation>噪声</translation>
    </message>
    <message>
        <source>Notes on the comparison</source>
        <translation>对比说明</translation>
    </message>
    <message>
        <source>Views of the comparison</source>
        <translation>对比视图</translation>
    </message>
    <message>
        <source>Both Timelines</source>
        <translation>双方时间线</translation>
    </message>
    <message>
        <source>Causes</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>Nothing moved the step.</source>
        <translation>没有因素改变迭代耗时。</translation>
    </message>
    <message>
        <source>Flame Graph</source>
        <translation>火焰图</translation>
    </message>
    <message>
        <source>Summary of the change</source>
        <translation>变化摘要</translation>
    </message>
</context>
<context>
    <name>rankline::ContentOrAdvice</name>
    <message>
        <source>What is missing</source>
        <translation>缺少的内容</translation>
    </message>
</context>
<context>
    <name>rankline::DataTable</name>
    <message>
        <source>Filter rows</source>
        <translation>筛选行</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Copy the selected rows, or else all</source>
        <translation>复制所选行；未选择时复制全部</translation>
    </message>
    <message>
        <source>Save as CSV…</source>
        <translation>另存为 CSV…</translation>
    </message>
    <message>
        <source>CSV…</source>
        <translation>CSV…</translation>
    </message>
    <message>
        <source>No rows</source>
        <translation>无数据</translation>
    </message>
    <message>
        <source>Save as CSV</source>
        <translation>另存为 CSV</translation>
    </message>
    <message>
        <source>CSV files (*.csv)</source>
        <translation>CSV 文件 (*.csv)</translation>
    </message>
    <message>
        <source>No row passes the filter.</source>
        <translation>没有符合筛选条件的行。</translation>
    </message>
    <message>
        <source>Arranging the rows…</source>
        <translation>正在整理各行…</translation>
    </message>
    <message>
        <source>Sort By…</source>
        <translation>排序方式…</translation>
    </message>
</context>
<context>
    <name>rankline::DetailsPanel</name>
    <message>
        <source>Slice</source>
        <translation>切片</translation>
    </message>
    <message>
        <source>Flow and call stack</source>
        <translation>连线和调用栈</translation>
    </message>
    <message>
        <source>Same op on other ranks</source>
        <translation>其他 Rank 上的同一算子</translation>
    </message>
    <message>
        <source>Click a slice to see its arguments, its flow and the same op on the other ranks.</source>
        <translation>单击切片可查看其参数、连线以及其他 Rank 上的同一算子。</translation>
    </message>
    <message>
        <source>No other rank recorded this collective.</source>
        <translation>其他 Rank 均未记录此集合通信。</translation>
    </message>
    <message>
        <source>Matching the collectives…</source>
        <translation>正在匹配集合通信…</translation>
    </message>
    <message>
        <source>Looking on the other ranks…</source>
        <translation>正在其他 Rank 上查找…</translation>
    </message>
    <message>
        <source>No other rank has this op.</source>
        <translation>其他 Rank 均没有此算子。</translation>
    </message>
    <message>
        <source>Copy All, with Exact Times</source>
        <translation>全部复制（含精确时间）</translation>
    </message>
</context>
<context>
    <name>rankline::DiagnosticsPanel</name>
    <message>
        <source>Diagnostics</source>
        <translation>诊断</translation>
    </message>
    <message>
        <source>Explanation</source>
        <translation>说明</translation>
    </message>
    <message>
        <source>Nothing was repaired or set aside, and nothing is inconsistent.</source>
        <translation>没有内容被修复或排除，也没有不一致之处。</translation>
    </message>
    <message>
        <source>Errors and warnings: %1 · Notes: %2</source>
        <translation>错误和警告：%1 · 提示：%2</translation>
    </message>
    <message>
        <source>%1, first at byte %2</source>
        <translation>%1，首次出现于第 %2 字节</translation>
    </message>
    <message>
        <source>Show in Timeline</source>
        <translation>在时间线中显示</translation>
    </message>
</context>
<context>
    <name>rankline::Edits</name>
    <message>
        <source>Choose Ranks</source>
        <translation>选择 Rank</translation>
    </message>
    <message>
        <source>Take Processes as Ranks</source>
        <translation>将进程视为 Rank</translation>
    </message>
    <message>
        <source>Take Threads as Ranks</source>
        <translation>将线程视为 Rank</translation>
    </message>
    <message>
        <source>Take Ranks as Recorded</source>
        <translation>按记录划分 Rank</translation>
    </message>
</context>
<context>
    <name>rankline::EventsPanel</name>
    <message>
        <source>Events</source>
        <translation>事件</translation>
    </message>
    <message>
        <source>Visible range only</source>
        <translation>仅可见范围</translation>
    </message>
    <message>
        <source>Rank</source>
        <translation>Rank</translation>
    </message>
    <message>
        <source>Lane</source>
        <translation>泳道</translation>
    </message>
    <message>
        <source>Rank %1</source>
        <translation>Rank %1</translation>
    </message>
    <message>
        <source>There are no lanes to list.</source>
        <translation>没有可列出的泳道。</translation>
    </message>
    <message>
        <source>Reading the lane…</source>
        <translation>正在读取泳道…</translation>
    </message>
    <message>
        <source>The first %1 of %2 events. Zoom in and list the visible range.</source>
        <translation>共 %2 个事件，仅列出前 %1 个。请放大后列出可见范围。</translation>
    </message>
    <message>
        <source>Events: %1</source>
        <translation>事件：%1</translation>
    </message>
</context>
<context>
    <name>rankline::ExpertsPage</name>
    <message>
        <source>Expert map</source>
        <translation>专家热力图</translation>
    </message>
    <message>
        <source>Rank</source>
        <translation>Rank</translation>
    </message>
    <message>
        <source>Layer</source>
        <translation>层</translation>
    </message>
    <message>
        <source>ms</source>
        <translation>ms</translation>
    </message>
    <message>
        <source>Balance of the experts</source>
        <translation>专家的均衡情况</translation>
    </message>
    <message>
        <source>Replay with Balanced Ranks</source>
        <translation>按 Rank 均衡后重放</translation>
    </message>
    <message>
        <source>Summing up…</source>
        <translation>正在汇总…</translation>
    </message>
    <message>
        <source>Rank %1, layer %2: %3</source>
        <translation>Rank %1，第 %2 层：%3</translation>
    </message>
    <message>
        <source>%1 for %2 tokens</source>
        <translation>%1，%2 个 token</translation>
    </message>
</context>
<context>
    <name>rankline::ExportDialog</name>
    <message>
        <source>Fold lanes as in the window</source>
        <translation>按窗口中的状态折叠泳道</translation>
    </message>
    <message>
        <source>Hide Python stacks</source>
        <translation>隐藏 Python 调用栈</translation>
    </message>
    <message>
        <source>Export Figure</source>
        <translation>导出图片</translation>
    </message>
    <message>
        <source>Preview</source>
        <translation>预览</translation>
    </message>
    <message>
        <source>Command that gives this figure</source>
        <translation>生成此图片的命令</translation>
    </message>
    <message>
        <source>Copy Co&amp;mmand</source>
        <translation>复制命令(&amp;M)</translation>
    </message>
    <message>
        <source>Copy &amp;Image</source>
        <translation>复制图像(&amp;I)</translation>
    </message>
    <message>
        <source>&amp;Save…</source>
        <translation>保存(&amp;S)…</translation>
    </message>
    <message>
        <source>The same figure from a terminal:</source>
        <translation>在终端中生成同一图片：</translation>
    </message>
    <message>
        <source>All, or such as 0,2-5</source>
        <translation>全部，或如 0,2-5</translation>
    </message>
    <message>
        <source>All, or a regular expression</source>
        <translation>全部，或正则表达式</translation>
    </message>
    <message>
        <source>By rank</source>
        <translation>按 Rank</translation>
    </message>
    <message>
        <source>By lane</source>
        <translation>按泳道</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>浅色</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>深色</translation>
    </message>
    <message>
        <source>&amp;Title</source>
        <translation>标题(&amp;T)</translation>
    </message>
    <message>
        <source>Tim&amp;e</source>
        <translation>时间(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Ranks</source>
        <translation>Rank(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Lanes</source>
        <translation>泳道(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Arrange</source>
        <translation>排列(&amp;A)</translation>
    </message>
    <message>
        <source>T&amp;heme</source>
        <translation>主题(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;Format</source>
        <translation>格式(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Width</source>
        <translation>宽度(&amp;W)</translation>
    </message>
    <message>
        <source>S&amp;cale</source>
        <translation>倍率(&amp;C)</translation>
    </message>
    <message>
        <source>The view</source>
        <translation>当前视图</translation>
    </message>
    <message>
        <source>Everything</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>The selection</source>
        <translation>选区</translation>
    </message>
    <message>
        <source>Step %1</source>
        <translation>迭代 %1</translation>
    </message>
    <message>
        <source>%1 × %2 pixels. The preview shows the first lanes only.</source>
        <translation>%1 × %2 像素。预览仅显示前几条泳道。</translation>
    </message>
    <message>
        <source>%1 × %2 pixels</source>
        <translation>%1 × %2 像素</translation>
    </message>
    <message>
        <source>Save Figure</source>
        <translation>保存图片</translation>
    </message>
    <message>
        <source>Saving…</source>
        <translation>正在保存…</translation>
    </message>
    <message>
        <source>Saved the figure as %1.</source>
        <translation>图片已保存为 %1。</translation>
    </message>
    <message>
        <source>The figure is on the clipboard.</source>
        <translation>图片已复制到剪贴板。</translation>
    </message>
    <message>
        <source>Draw the critical &amp;path</source>
        <translation>绘制关键路径(&amp;P)</translation>
    </message>
    <message>
        <source>List the fi&amp;ndings</source>
        <translation>列出分析结果(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Keep the selection and the arrows</source>
        <translation>保留选择和箭头(&amp;K)</translation>
    </message>
    <message>
        <source>Draw the &amp;path that the slice waited for</source>
        <translation>画出该切片所等待的路径(&amp;P)</translation>
    </message>
    <message>
        <source>Custom</source>
        <translation>自定义</translation>
    </message>
    <message>
        <source>Slide, 16:9</source>
        <translation>幻灯片，16:9</translation>
    </message>
    <message>
        <source>Column of a paper</source>
        <translation>论文的一栏</translation>
    </message>
    <message>
        <source>As the lanes need</source>
        <translation>由泳道决定</translation>
    </message>
    <message>
        <source>Si&amp;ze</source>
        <translation>尺寸(&amp;Z)</translation>
    </message>
    <message>
        <source>Hei&amp;ght</source>
        <translation>高度(&amp;G)</translation>
    </message>
    <message>
        <source>%1 × %2 inches</source>
        <translation>%1 × %2 英寸</translation>
    </message>
</context>
<context>
    <name>rankline::FileExports</name>
    <message>
        <source>Export HTML Report</source>
        <translation>导出 HTML 报告</translation>
    </message>
    <message>
        <source>Web pages (*.html)</source>
        <translation>网页 (*.html)</translation>
    </message>
    <message>
        <source>The ranks are still being imported or analysed. Try again when that is done.</source>
        <translation>仍在导入或分析各 Rank，请完成后再试。</translation>
    </message>
    <message>
        <source>Export Merged Trace</source>
        <translation>导出合并的 Trace</translation>
    </message>
    <message>
        <source>Chrome traces (*.json *.json.gz *.json.zst)</source>
        <translation>Chrome Trace (*.json *.json.gz *.json.zst)</translation>
    </message>
    <message>
        <source>The name of a merged trace must end in .json, .json.gz or .json.zst.</source>
        <translation>合并的 Trace 的文件名必须以 .json、.json.gz 或 .json.zst 结尾。</translation>
    </message>
    <message>
        <source>Saved %1</source>
        <translation>已保存 %1</translation>
    </message>
    <message>
        <source>Writing the file…</source>
        <translation>正在写入文件…</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Export Interactive Timeline</source>
        <translation>导出交互式时间线</translation>
    </message>
</context>
<context>
    <name>rankline::FindingDelegate</name>
    <message>
        <source>%1: %2 %3</source>
        <translation>%1：%2%3</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>提示</translation>
    </message>
    <message>
        <source>Fixing it would save %1, once the findings above it are fixed.</source>
        <translation>在排在前面的问题解决之后，解决它可节省 %1。</translation>
    </message>
    <message>
        <source>Replay with this fix</source>
        <translation>按此修复重放</translation>
    </message>
</context>
<context>
    <name>rankline::FindingsView</name>
    <message>
        <source>Findings</source>
        <translation>分析结果</translation>
    </message>
    <message>
        <source>Copy the Findings</source>
        <translation>复制分析结果</translation>
    </message>
    <message>
        <source>Copy the Code</source>
        <translation>复制代码</translation>
    </message>
    <message>
        <source>Replay with This Fix</source>
        <translation>按此修复重放</translation>
    </message>
</context>
<context>
    <name>rankline::FlameGraph</name>
    <message>
        <source>Flame graph</source>
        <translation>火焰图</translation>
    </message>
    <message>
        <source>There is no flame graph to save.</source>
        <translation>没有可保存的火焰图。</translation>
    </message>
    <message>
        <source>Save Flame Graph</source>
        <translation>保存火焰图</translation>
    </message>
    <message>
        <source>Calls too narrow to draw. Click to zoom in.</source>
        <translation>这些调用太窄，无法绘制。单击可放大。</translation>
    </message>
    <message>
        <source>Calls too narrow to draw. The tree lists them.</source>
        <translation>这些调用太窄，无法绘制。调用树中列有它们。</translation>
    </message>
    <message>
        <source>Show in &amp;Timeline</source>
        <translation>在时间线中显示(&amp;T)</translation>
    </message>
    <message>
        <source>Copy &amp;Name</source>
        <translation>复制名称(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Copy Chart</source>
        <translation>复制图表(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Save Chart…</source>
        <translation>保存图表(&amp;S)…</translation>
    </message>
    <message>
        <source>&amp;Reset Zoom</source>
        <translation>重置缩放(&amp;R)</translation>
    </message>
</context>
<context>
    <name>rankline::Forecast</name>
    <message>
        <source>What If</source>
        <translation>假设分析</translation>
    </message>
    <message>
        <source>Remove Change</source>
        <translation>移除更改</translation>
    </message>
    <message>
        <source>Remove All Changes</source>
        <translation>移除所有更改</translation>
    </message>
</context>
<context>
    <name>rankline::HangPage</name>
    <message>
        <source>Stacks of the calls</source>
        <translation>各调用的调用栈</translation>
    </message>
</context>
<context>
    <name>rankline::HeadlineView</name>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
</context>
<context>
    <name>rankline::HistogramChart</name>
    <message>
        <source>Duration histogram</source>
        <translation>耗时直方图</translation>
    </message>
    <message>
        <source>Slices</source>
        <translation>切片数</translation>
    </message>
    <message>
        <source>%1 (log scale)</source>
        <translation>%1（对数刻度）</translation>
    </message>
    <message>
        <source>Slices from %1 to %2: %3</source>
        <translation>耗时 %1 至 %2 的切片：%3</translation>
    </message>
</context>
<context>
    <name>rankline::IdlePage</name>
    <message>
        <source>Idle time chart</source>
        <translation>空闲时间图</translation>
    </message>
    <message>
        <source>Rank of the queue</source>
        <translation>队列所属的 Rank</translation>
    </message>
    <message>
        <source>Summing up…</source>
        <translation>正在汇总…</translation>
    </message>
    <message>
        <source>Rank %1</source>
        <translation>Rank %1</translation>
    </message>
    <message>
        <source>No idle time was recorded here.</source>
        <translation>此处没有记录到空闲时间。</translation>
    </message>
    <message>
        <source>Rank</source>
        <translation>Rank</translation>
    </message>
    <message>
        <source>No launches were recorded here, so the queue is not known.</source>
        <translation>此处没有记录下发，因此队列情况未知。</translation>
    </message>
    <message>
        <source>On the device</source>
        <translation>在设备上</translation>
    </message>
    <message>
        <source>Idle time per step</source>
        <translation>每次迭代的空闲时间</translation>
    </message>
</context>
<context>
    <name>rankline::ImportProgressBar</name>
    <message>
        <source>Import progress</source>
        <translation>导入进度</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Importing: %1 of %2 done</source>
        <translation>正在导入：已完成 %1/%2</translation>
    </message>
    <message>
        <source>Looking for traces…</source>
        <translation>正在查找 Trace…</translation>
    </message>
    <message>
        <source>Exporting: %1 of %2 done</source>
        <translation>正在导出：已完成 %1 / %2</translation>
    </message>
    <message>
        <source>Verdict of the remote analysis</source>
        <translation>远程分析的结论</translation>
    </message>
    <message>
        <source>Analysing…</source>
        <translation>正在分析…</translation>
    </message>
    <message>
        <source>Fetching: %1 of %2 done</source>
        <translation>正在获取：已完成 %1 / %2</translation>
    </message>
</context>
<context>
    <name>rankline::KeysDialog</name>
    <message>
        <source>Keys and Gestures</source>
        <translation>快捷键和手势</translation>
    </message>
    <message>
        <source>In the timeline</source>
        <translation>在时间线中</translation>
    </message>
</context>
<context>
    <name>rankline::LatenessMap</name>
    <message>
        <source>Lateness map</source>
        <translation>晚到热力图</translation>
    </message>
    <message>
        <source>Rank</source>
        <translation>Rank</translation>
    </message>
    <message>
        <source>Late by</source>
        <translation>晚到时长</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>迭代</translation>
    </message>
    <message>
        <source>Collective</source>
        <translation>集合通信</translation>
    </message>
</context>
<context>
    <name>rankline::LatenessPanel</name>
    <message>
        <source>By collective</source>
        <translation>按集合通信</translation>
    </message>
    <message>
        <source>By step</source>
        <translation>按迭代</translation>
    </message>
    <message>
        <source>Columns of the lateness map</source>
        <translation>晚到热力图的列</translation>
    </message>
    <message>
        <source>Measuring the arrivals…</source>
        <translation>正在计算到达时间…</translation>
    </message>
    <message>
        <source>How long after its peers each rank arrived</source>
        <translation>各 Rank 比同组其他 Rank 晚到多久</translation>
    </message>
    <message>
        <source>Click a cell to go there; scroll to zoom.</source>
        <translation>点击单元格可前往；滚动可缩放。</translation>
    </message>
</context>
<context>
    <name>rankline::LayersPage</name>
    <message>
        <source>Layer chart</source>
        <translation>各层图表</translation>
    </message>
    <message>
        <source>Matrix products</source>
        <translation>矩阵乘</translation>
    </message>
    <message>
        <source>Attention</source>
        <translation>注意力</translation>
    </message>
    <message>
        <source>Experts</source>
        <translation>专家</translation>
    </message>
    <message>
        <source>Normalization and elementwise</source>
        <translation>归一化与逐元素</translation>
    </message>
    <message>
        <source>Other</source>
        <translation>其他</translation>
    </message>
    <message>
        <source>In the mean step</source>
        <translation>平均迭代中</translation>
    </message>
    <message>
        <source>Layer</source>
        <translation>层</translation>
    </message>
</context>
<context>
    <name>rankline::LegendStrip</name>
    <message>
        <source>Legend</source>
        <translation>图例</translation>
    </message>
</context>
<context>
    <name>rankline::LinkMatrix</name>
    <message>
        <source>Link matrix</source>
        <translation>链路矩阵</translation>
    </message>
    <message>
        <source>GB/s</source>
        <translation>GB/s</translation>
    </message>
    <message>
        <source>Source rank</source>
        <translation>源 Rank</translation>
    </message>
    <message>
        <source>Target rank</source>
        <translation>目标 Rank</translation>
    </message>
    <message>
        <source>No transfer between two known ranks was recorded.</source>
        <translation>没有记录到两个已知 Rank 之间的传输。</translation>
    </message>
    <message>
        <source>Rank %1 to rank %2 over %3
%4 GB/s: %5 in %6</source>
        <translation>Rank %1 经 %3 到 Rank %2
%4 GB/s：%5，耗时 %6</translation>
    </message>
</context>
<context>
    <name>rankline::LiveMemoryView</name>
    <message>
        <source>Live allocations</source>
        <translation>存活的分配</translation>
    </message>
    <message>
        <source>Views of that moment</source>
        <translation>该时刻的视图</translation>
    </message>
    <message>
        <source>Group live allocations</source>
        <translation>存活分配的分组方式</translation>
    </message>
    <message>
        <source>By purpose and line</source>
        <translation>按用途和代码行</translation>
    </message>
    <message>
        <source>By purpose</source>
        <translation>按用途</translation>
    </message>
    <message>
        <source>By operator and range</source>
        <translation>按算子和区间</translation>
    </message>
    <message>
        <source>By operator</source>
        <translation>按算子</translation>
    </message>
    <message>
        <source>By range</source>
        <translation>按区间</translation>
    </message>
    <message>
        <source>Live memory by stack</source>
        <translation>按调用栈显示存活内存</translation>
    </message>
    <message>
        <source>Live at That Moment</source>
        <translation>该时刻的存活内存</translation>
    </message>
    <message>
        <source>Flame Graph</source>
        <translation>火焰图</translation>
    </message>
    <message>
        <source>Segments</source>
        <translation>内存段</translation>
    </message>
    <message>
        <source>Nothing is allocated at this moment.</source>
        <translation>此时刻没有已分配的内存。</translation>
    </message>
    <message>
        <source>Allocated</source>
        <translation>已分配</translation>
    </message>
    <message>
        <source>%1 in %2 blocks</source>
        <translation>%1，共 %2 个块</translation>
    </message>
</context>
<context>
    <name>rankline::MainWindow</name>
    <message>
        <source>Open a Profile Folder</source>
        <translation>打开性能数据文件夹</translation>
    </message>
    <message>
        <source>Open Trace Files</source>
        <translation>打开 Trace 文件</translation>
    </message>
    <message>
        <source>The profile holds no events.</source>
        <translation>性能数据中没有事件。</translation>
    </message>
    <message>
        <source>Try Again</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>The import was cancelled, so ranks may be missing.</source>
        <translation>导入已取消，可能缺少部分 Rank。</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>Compare or Open</source>
        <translation>对比还是打开</translation>
    </message>
    <message>
        <source>Compare %1 with %2, or open that in its place?</source>
        <translation>要将 %1 与 %2 对比，还是改为打开后者？</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>对比</translation>
    </message>
    <message>
        <source>Open Instead</source>
        <translation>改为打开</translation>
    </message>
    <message>
        <source>Reports that only %1 can read: %2. Run it to export them into the workspace? The profile&apos;s folder stays as it is.</source>
        <translation>只有 %1 能读取的报告：%2。要运行它并将其导出到工作区吗？性能数据文件夹不会被改动。</translation>
    </message>
    <message>
        <source>Export with %1</source>
        <translation>用 %1 导出</translation>
    </message>
    <message>
        <source>This profile needs an export</source>
        <translation>此性能数据需要先导出</translation>
    </message>
    <message>
        <source>That machine needs Rankline</source>
        <translation>那台机器需要 Rankline</translation>
    </message>
    <message>
        <source>Install</source>
        <translation>安装</translation>
    </message>
    <message>
        <source>Install this version of Rankline on that machine, in ~/.local/share/rankline/programs?</source>
        <translation>是否将当前版本的 Rankline 安装到那台机器的 ~/.local/share/rankline/programs 中？</translation>
    </message>
</context>
<context>
    <name>rankline::MarkersPanel</name>
    <message>
        <source>Markers</source>
        <translation>标记</translation>
    </message>
    <message>
        <source>Edit…</source>
        <translation>编辑…</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Press M to mark the selection, or K to put a marker at the pointer.</source>
        <translation>按 M 标记选区，或按 K 在指针处添加标记。</translation>
    </message>
</context>
<context>
    <name>rankline::MemoryChart</name>
    <message>
        <source>Memory chart</source>
        <translation>内存图</translation>
    </message>
    <message>
        <source>Reserved</source>
        <translation>已预留</translation>
    </message>
    <message>
        <source>Rank %1, %2</source>
        <translation>Rank %1，%2</translation>
    </message>
    <message>
        <source>Step %1</source>
        <translation>迭代 %1</translation>
    </message>
    <message>
        <source>Allocated: %1</source>
        <translation>已分配：%1</translation>
    </message>
    <message>
        <source>Reserved: %1</source>
        <translation>已预留：%1</translation>
    </message>
    <message>
        <source>event %1</source>
        <translation>事件 %1</translation>
    </message>
    <message>
        <source>Failed request</source>
        <translation>失败的申请</translation>
    </message>
</context>
<context>
    <name>rankline::MemoryPage</name>
    <message>
        <source>All %1 ranks peak at %2</source>
        <translation>全部 %1 个 Rank 的峰值均为 %2</translation>
    </message>
    <message>
        <source>%1 ranks peak at %2 to %3, median %4</source>
        <translation>%1 个 Rank 的峰值为 %2 至 %3，中位数 %4</translation>
    </message>
    <message>
        <source>Allocators</source>
        <translation>分配器</translation>
    </message>
    <message>
        <source>Go to Peak</source>
        <translation>跳转到峰值</translation>
    </message>
    <message>
        <source>Show in Timeline</source>
        <translation>在时间线中显示</translation>
    </message>
    <message>
        <source>Go to the marked moment in the timeline</source>
        <translation>在时间线中跳转到标记的时刻</translation>
    </message>
    <message>
        <source>Marked moment</source>
        <translation>标记的时刻</translation>
    </message>
    <message>
        <source>Summing up…</source>
        <translation>正在汇总…</translation>
    </message>
    <message>
        <source>%1 are allocated at %2.</source>
        <translation>%2 时已分配 %1。</translation>
    </message>
    <message>
        <source>Go to Failure</source>
        <translation>转到失败处</translation>
    </message>
    <message>
        <source>Stack the chart</source>
        <translation>图表堆叠方式</translation>
    </message>
    <message>
        <source>Stacked by purpose</source>
        <translation>按用途堆叠</translation>
    </message>
    <message>
        <source>Stacked by line</source>
        <translation>按代码行堆叠</translation>
    </message>
    <message>
        <source>Stacked by operator</source>
        <translation>按算子堆叠</translation>
    </message>
    <message>
        <source>Why it ran out of memory</source>
        <translation>内存耗尽的原因</translation>
    </message>
    <message>
        <source>%1 are allocated when the request fails, at %2. Click the chart for another moment.</source>
        <translation>申请失败时（%2）已分配 %1。点击图表可查看其他时刻。</translation>
    </message>
    <message>
        <source>%1 are allocated at the peak, at %2. Click the chart for another moment.</source>
        <translation>峰值时（%2）已分配 %1。点击图表可查看其他时刻。</translation>
    </message>
</context>
<context>
    <name>rankline::OperatorsPage</name>
    <message>
        <source>Peak arithmetic</source>
        <translation>峰值算力</translation>
    </message>
    <message>
        <source>Peak memory bandwidth</source>
        <translation>峰值内存带宽</translation>
    </message>
    <message>
        <source>Device peaks:</source>
        <translation>设备峰值：</translation>
    </message>
    <message>
        <source>TFLOP/s</source>
        <translation>TFLOP/s</translation>
    </message>
    <message>
        <source>GB/s</source>
        <translation>GB/s</translation>
    </message>
    <message>
        <source>Summing up…</source>
        <translation>正在汇总…</translation>
    </message>
    <message>
        <source>Matrix products, convolutions and attention</source>
        <translation>矩阵乘、卷积与注意力</translation>
    </message>
    <message>
        <source>%1 of one device, from its data sheet. It takes the place of the known one.</source>
        <translation>单个设备的%1，见其规格书。它将取代已知的数值。</translation>
    </message>
</context>
<context>
    <name>rankline::OverviewCharts</name>
    <message>
        <source>Breakdown chart</source>
        <translation>耗时拆解图</translation>
    </message>
    <message>
        <source>Computing</source>
        <translation>计算</translation>
    </message>
    <message>
        <source>Free</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>Step times</source>
        <translation>迭代耗时</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>迭代</translation>
    </message>
    <message>
        <source>Where the time went</source>
        <translation>耗时分布</translation>
    </message>
    <message>
        <source>Breakdown</source>
        <translation>耗时拆解</translation>
    </message>
    <message>
        <source>Lateness</source>
        <translation>晚到</translation>
    </message>
    <message>
        <source>Waits</source>
        <translation>等待</translation>
    </message>
    <message>
        <source>Summing up…</source>
        <translation>正在汇总…</translation>
    </message>
    <message>
        <source>No steps were recorded. Call the profiler&apos;s step() in each, or right-click a range in the timeline to make it the steps.</source>
        <translation>没有记录迭代。请在每次迭代中调用采集工具的 step()，或在时间线中右键点击一个区间，把它当作迭代。</translation>
    </message>
    <message>
        <source>%1 of %2 ranks</source>
        <translation>%2 个 Rank 中的 %1 个</translation>
    </message>
    <message>
        <source>No computing or communication was recorded. Have the profiler record the device&apos;s activity too.</source>
        <translation>没有记录计算或通信。请让采集工具同时记录设备活动。</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>迭代</translation>
    </message>
    <message>
        <source>Rank</source>
        <translation>Rank</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>等待</translation>
    </message>
    <message>
        <source>in the mean step</source>
        <translation>每次迭代的平均值</translation>
    </message>
    <message>
        <source>Exposed transfer</source>
        <translation>未掩盖的传输</translation>
    </message>
    <message>
        <source>Kinds of kernels</source>
        <translation>Kernel 类别</translation>
    </message>
    <message>
        <source>The step with each fix</source>
        <translation>每项修复后的迭代耗时</translation>
    </message>
    <message>
        <source>Where the device&apos;s time goes</source>
        <translation>设备时间花在何处</translation>
    </message>
    <message>
        <source>Kernels</source>
        <translation>Kernel</translation>
    </message>
</context>
<context>
    <name>rankline::OverviewPage</name>
    <message>
        <source>Progress of the analysis</source>
        <translation>分析进度</translation>
    </message>
    <message>
        <source>Findings</source>
        <translation>分析结果</translation>
    </message>
    <message>
        <source>Calls and Stacks</source>
        <translation>调用与调用栈</translation>
    </message>
    <message>
        <source>Open a profile to see why its steps take as long as they do.</source>
        <translation>打开性能数据以查看迭代耗时的成因。</translation>
    </message>
    <message>
        <source>The analysis could not be finished. File &gt; Reload tries again.</source>
        <translation>分析未能完成。可用“文件 &gt; 重新加载”重试。</translation>
    </message>
    <message>
        <source>The analysis starts when all ranks are imported…</source>
        <translation>所有 Rank 导入后开始分析…</translation>
    </message>
    <message>
        <source>Matching the collectives of all ranks…</source>
        <translation>正在匹配所有 Rank 的集合通信…</translation>
    </message>
    <message>
        <source>Following what each step waited for…</source>
        <translation>正在追踪每个迭代在等待什么…</translation>
    </message>
    <message>
        <source>Causes and Waits</source>
        <translation>原因与等待</translation>
    </message>
    <message>
        <source>Nothing was found, but the recording does not show what bounds the job.</source>
        <translation>没有发现问题，但从这次采集看不出任务受什么限制。</translation>
    </message>
    <message>
        <source>The analysis was stopped.</source>
        <translation>分析已停止。</translation>
    </message>
    <message>
        <source>Nothing was found whose fixing would save much. The Operators page shows what the time is spent on.</source>
        <translation>没有发现解决后能明显节省时间的问题。“算子”页面显示时间花在何处。</translation>
    </message>
    <message>
        <source>Known Causes</source>
        <translation>已知原因</translation>
    </message>
    <message>
        <source>Live at the failure or the peak</source>
        <translation>失败或峰值时的存活内存</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>内存</translation>
    </message>
</context>
<context>
    <name>rankline::PageTabs</name>
    <message>
        <source>Back to the Page</source>
        <translation>返回页面</translation>
    </message>
    <message>
        <source>Pages</source>
        <translation>页面</translation>
    </message>
    <message>
        <source>Back to %1</source>
        <translation>返回%1</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>Errors and warnings</source>
        <translation>错误和警告</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>提示</translation>
    </message>
</context>
<context>
    <name>rankline::PairedBar</name>
    <message>
        <source>Colour by change</source>
        <translation>按变化着色</translation>
    </message>
    <message>
        <source>Line up</source>
        <translation>对齐</translation>
    </message>
    <message>
        <source>Step of the base</source>
        <translation>基线的迭代</translation>
    </message>
    <message>
        <source>Step of the new run</source>
        <translation>新运行的迭代</translation>
    </message>
    <message>
        <source>Ranks</source>
        <translation>Rank</translation>
    </message>
    <message>
        <source>Such as 0,4-7. Each stands beside its partner. Empty for the ranks that show the causes.</source>
        <translation>例如 0,4-7。每个 Rank 与其对应者并排显示。留空则显示体现原因的 Rank。</translation>
    </message>
    <message>
        <source>Step %1</source>
        <translation>迭代 %1</translation>
    </message>
    <message>
        <source>%1, step %2</source>
        <translation>%1，迭代 %2</translation>
    </message>
    <message>
        <source>Colour each slice by how the time per step of all slices with its name changed between the two paired ranks</source>
        <translation>按同名切片每个迭代的总耗时在配对的两个 Rank 之间的变化，为切片着色</translation>
    </message>
</context>
<context>
    <name>rankline::PairedTimeline</name>
    <message>
        <source>Go to Counterpart</source>
        <translation>跳转到对应切片</translation>
    </message>
    <message>
        <source>Line Up on This Slice</source>
        <translation>按此切片对齐</translation>
    </message>
    <message>
        <source>On the Selected Slice</source>
        <translation>按选中的切片</translation>
    </message>
    <message>
        <source>Line Up as at First</source>
        <translation>恢复最初的对齐</translation>
    </message>
    <message>
        <source>Reset</source>
        <translation>重置</translation>
    </message>
    <message>
        <source>Select a slice to see its counterpart.</source>
        <translation>选择一个切片以查看其对应切片。</translation>
    </message>
</context>
<context>
    <name>rankline::PaletteMatches</name>
    <message>
        <source>not available now</source>
        <translation>当前不可用</translation>
    </message>
</context>
<context>
    <name>rankline::PanelTabs</name>
    <message>
        <source>Panels</source>
        <translation>面板</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>Statistics</source>
        <translation>统计</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>搜索</translation>
    </message>
    <message>
        <source>Events</source>
        <translation>事件</translation>
    </message>
    <message>
        <source>Markers</source>
        <translation>标记</translation>
    </message>
    <message>
        <source>Path</source>
        <translation>路径</translation>
    </message>
    <message>
        <source>What if</source>
        <translation>假设分析</translation>
    </message>
    <message>
        <source>Close the Panel</source>
        <translation>关闭面板</translation>
    </message>
    <message>
        <source>Close the panel until there is something new to show</source>
        <translation>关闭面板，有新内容时再打开</translation>
    </message>
</context>
<context>
    <name>rankline::PathPanel</name>
    <message>
        <source>Path</source>
        <translation>路径</translation>
    </message>
    <message>
        <source>By range and rank</source>
        <translation>按区间和 Rank</translation>
    </message>
    <message>
        <source>By range</source>
        <translation>按区间</translation>
    </message>
    <message>
        <source>By operator</source>
        <translation>按算子</translation>
    </message>
    <message>
        <source>By rank</source>
        <translation>按 Rank</translation>
    </message>
    <message>
        <source>By kind</source>
        <translation>按类型</translation>
    </message>
    <message>
        <source>Legs, the latest first</source>
        <translation>各路段，从晚到早</translation>
    </message>
    <message>
        <source>Sum the path</source>
        <translation>路径汇总方式</translation>
    </message>
    <message>
        <source>Hide the Path</source>
        <translation>隐藏路径</translation>
    </message>
    <message>
        <source>Following the path…</source>
        <translation>正在追踪路径…</translation>
    </message>
    <message>
        <source>Press P for the critical path of the step in view, or select a slice and press Y to see why it started so late.</source>
        <translation>按 P 查看视图中迭代的关键路径，或选中切片后按 Y 查看它为何这么晚才开始。</translation>
    </message>
</context>
<context>
    <name>rankline::PathTracer</name>
    <message>
        <source>Nothing that this slice waited for was recorded.</source>
        <translation>未记录到此切片所等待的任何内容。</translation>
    </message>
    <message>
        <source>No work was recorded, so there is no critical path.</source>
        <translation>未记录到任何工作，因此没有关键路径。</translation>
    </message>
</context>
<context>
    <name>rankline::PredictedTimeline</name>
    <message>
        <source>Predicted timeline</source>
        <translation>预测的时间线</translation>
    </message>
    <message>
        <source>Predicting…</source>
        <translation>正在预测…</translation>
    </message>
    <message>
        <source>Predicted, not recorded: step %1</source>
        <translation>预测结果，非实测：迭代 %1</translation>
    </message>
    <message>
        <source>Predicted, not recorded</source>
        <translation>预测结果，非实测</translation>
    </message>
    <message>
        <source>Predicted: %1</source>
        <translation>预测：%1</translation>
    </message>
    <message>
        <source>Recorded end</source>
        <translation>实测结束时间</translation>
    </message>
    <message>
        <source>Predicted end, %1 earlier</source>
        <translation>预测结束时间，提前 %1</translation>
    </message>
    <message>
        <source>Predicted end, %1 later</source>
        <translation>预测结束时间，推迟 %1</translation>
    </message>
</context>
<context>
    <name>rankline::ProfileLoader</name>
    <message>
        <source>Add Rules</source>
        <translation>添加规则</translation>
    </message>
    <message>
        <source>Cancel Rule</source>
        <translation>取消规则</translation>
    </message>
</context>
<context>
    <name>rankline::ProfilePage</name>
    <message>
        <source>Alignment banner</source>
        <translation>对齐提示栏</translation>
    </message>
    <message>
        <source>Notice</source>
        <translation>通知</translation>
    </message>
    <message>
        <source>Warning</source>
        <translation>警告</translation>
    </message>
    <message>
        <source>Rank List</source>
        <translation>Rank 列表</translation>
    </message>
    <message>
        <source>Bottom Panel</source>
        <translation>底部面板</translation>
    </message>
    <message>
        <source>The ranks&apos; clocks were up to %1 apart, and have been aligned.</source>
        <translation>各 Rank 的时钟最多相差 %1，现已对齐。</translation>
    </message>
    <message>
        <source>These ranks could not be placed: %1.</source>
        <translation>以下 Rank 无法对齐：%1。</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>Files that could not be read: %1. The other ranks are shown.</source>
        <translation>无法读取的文件：%1。其他 Rank 已显示。</translation>
    </message>
    <message>
        <source>Show Why</source>
        <translation>查看原因</translation>
    </message>
    <message>
        <source>Capture banner</source>
        <translation>采集提示栏</translation>
    </message>
    <message>
        <source>Ranks banner</source>
        <translation>Rank 提示条</translation>
    </message>
    <message>
        <source>Does this trace hold several workers? As ranks, they can be compared and aligned.</source>
        <translation>此 trace 是否包含多个工作单元？将它们视为 Rank 后即可比较和对齐。</translation>
    </message>
</context>
<context>
    <name>rankline::QueueChart</name>
    <message>
        <source>Launch queue chart</source>
        <translation>下发队列图</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>Tasks in the queue of rank %1</source>
        <translation>Rank %1 队列中的任务</translation>
    </message>
    <message>
        <source>%1 to %2</source>
        <translation>%1 至 %2</translation>
    </message>
    <message>
        <source>Launched and not yet begun: %1</source>
        <translation>已下发但尚未开始：%1</translation>
    </message>
</context>
<context>
    <name>rankline::RankList</name>
    <message>
        <source>Show Ranks</source>
        <translation>显示 Rank</translation>
    </message>
    <message>
        <source>Ranks to show</source>
        <translation>要显示的 Rank</translation>
    </message>
    <message>
        <source>All, or 0,2-5</source>
        <translation>全部，或 0,2-5</translation>
    </message>
    <message>
        <source>Show the ranks of a host or group</source>
        <translation>显示某个主机或通信域的 Rank</translation>
    </message>
    <message>
        <source>Ranks</source>
        <translation>Rank 列表</translation>
    </message>
    <message>
        <source>Missing: %1</source>
        <translation>缺失：%1</translation>
    </message>
    <message>
        <source>All</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>Of a Host</source>
        <translation>按主机</translation>
    </message>
    <message>
        <source>Of a Communication Group</source>
        <translation>按通信域</translation>
    </message>
    <message>
        <source>Show Only This Rank</source>
        <translation>仅显示此 Rank</translation>
    </message>
    <message>
        <source>Show All Ranks</source>
        <translation>显示所有 Rank</translation>
    </message>
    <message>
        <source>Type Offset</source>
        <translation>输入偏移量</translation>
    </message>
    <message>
        <source>Order of the Rank List</source>
        <translation>Rank 列表的顺序</translation>
    </message>
    <message>
        <source>Group and sort the ranks</source>
        <translation>对 Rank 分组和排序</translation>
    </message>
    <message>
        <source>Group by Host</source>
        <translation>按主机分组</translation>
    </message>
    <message>
        <source>Group by Communication Group</source>
        <translation>按通信域分组</translation>
    </message>
    <message>
        <source>Group by Pipeline Stage</source>
        <translation>按流水线阶段分组</translation>
    </message>
    <message>
        <source>Do Not Group</source>
        <translation>不分组</translation>
    </message>
    <message>
        <source>Culprits First</source>
        <translation>问题 Rank 在前</translation>
    </message>
    <message>
        <source>Sort by Number</source>
        <translation>按编号排序</translation>
    </message>
    <message>
        <source>Sort by Host</source>
        <translation>按主机排序</translation>
    </message>
    <message>
        <source>Sort by Offset</source>
        <translation>按偏移排序</translation>
    </message>
    <message>
        <source>Sort by Computing</source>
        <translation>按计算排序</translation>
    </message>
    <message>
        <source>Sort by Transfer</source>
        <translation>按传输排序</translation>
    </message>
    <message>
        <source>Sort by Waiting</source>
        <translation>按等待排序</translation>
    </message>
    <message>
        <source>Sort by Free Time</source>
        <translation>按空闲时间排序</translation>
    </message>
    <message>
        <source>The Culprits</source>
        <translation>问题 Rank</translation>
    </message>
    <message>
        <source>Of a Pipeline Stage</source>
        <translation>某个流水线阶段的</translation>
    </message>
    <message>
        <source>Show Only These Ranks</source>
        <translation>只显示这些 Rank</translation>
    </message>
</context>
<context>
    <name>rankline::RankListDelegate</name>
    <message>
        <source>root</source>
        <comment>of a hang</comment>
        <translation>根因</translation>
    </message>
    <message>
        <source>slow</source>
        <translation>偏慢</translation>
    </message>
    <message>
        <source>late</source>
        <translation>迟到</translation>
    </message>
</context>
<context>
    <name>rankline::RankListModel</name>
    <message>
        <source>Others</source>
        <translation>其他</translation>
    </message>
    <message>
        <source>The mean of its ranks</source>
        <translation>其中各 Rank 的平均值</translation>
    </message>
    <message>
        <source>From its first task to its last</source>
        <translation>从第一个任务到最后一个任务</translation>
    </message>
    <message>
        <source>The mean of its steps (%1)</source>
        <translation>各次迭代的平均值（%1）</translation>
    </message>
    <message>
        <source>not known</source>
        <translation>未知</translation>
    </message>
    <message>
        <source>Ranks %1</source>
        <translation>Rank %1</translation>
    </message>
    <message>
        <source>Rank %1</source>
        <translation>Rank %1</translation>
    </message>
    <message>
        <source>Rank</source>
        <translation>Rank</translation>
    </message>
    <message>
        <source>Host</source>
        <translation>主机</translation>
    </message>
    <message>
        <source>Offset</source>
        <translation>偏移量</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>Added to the recorded times. Double-click one to type it.</source>
        <translation>加到原始时间上的值。双击可输入。</translation>
    </message>
    <message>
        <source>Computing, transfer that nothing hides, waiting for others and free time. A click sorts by waiting.</source>
        <translation>计算、未被掩盖的传输、等待其他 Rank 和空闲时间。点击可按等待排序。</translation>
    </message>
</context>
<context>
    <name>rankline::RooflineChart</name>
    <message>
        <source>Roofline chart</source>
        <translation>Roofline 图</translation>
    </message>
    <message>
        <source>FLOPs a byte (larger dots take more time)</source>
        <translation>每字节 FLOPs（点越大耗时越多）</translation>
    </message>
    <message>
        <source>TFLOP/s</source>
        <translation>TFLOP/s</translation>
    </message>
    <message>
        <source>The sizes of these operators&apos; data types are not known.</source>
        <translation>这些算子的数据类型大小未知。</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
</context>
<context>
    <name>rankline::RulesDialog</name>
    <message>
        <source>Kernel and Step Rules</source>
        <translation>Kernel 和迭代规则</translation>
    </message>
    <message>
        <source>To add a rule, right-click a kernel or a host range in the timeline. In a name, * stands for any text and ? for one character.</source>
        <translation>要添加规则，请在时间线中右键单击 Kernel 或 Host 区间。名称中的 * 代表任意文本，? 代表一个字符。</translation>
    </message>
    <message>
        <source>Rules</source>
        <translation>规则</translation>
    </message>
    <message>
        <source>Treated as</source>
        <translation>视为</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>&amp;Remove</source>
        <translation>移除(&amp;R)</translation>
    </message>
    <message>
        <source>Communication</source>
        <translation>通信</translation>
    </message>
    <message>
        <source>Computing</source>
        <translation>计算</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>迭代</translation>
    </message>
    <message>
        <source>Remove Rule</source>
        <translation>移除规则</translation>
    </message>
    <message>
        <source>Rank</source>
        <translation>Rank</translation>
    </message>
    <message>
        <source>Each process</source>
        <translation>每个进程</translation>
    </message>
    <message>
        <source>Each thread</source>
        <translation>每个线程</translation>
    </message>
</context>
<context>
    <name>rankline::SchemaTree</name>
    <message>
        <source>Tables and columns</source>
        <translation>表和列</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>类型</translation>
    </message>
</context>
<context>
    <name>rankline::ScopeBar</name>
    <message>
        <source>The pages cover the ranks that are ticked in the rank list.</source>
        <translation>各页面涵盖 Rank 列表中勾选的 Rank。</translation>
    </message>
    <message>
        <source>Steps or range</source>
        <translation>迭代或区间</translation>
    </message>
    <message>
        <source>All ranks</source>
        <translation>所有 Rank</translation>
    </message>
    <message>
        <source>%1 of %2 ranks</source>
        <translation>%2 个 Rank 中的 %1 个</translation>
    </message>
    <message>
        <source>Rank %1</source>
        <translation>Rank %1</translation>
    </message>
    <message>
        <source>Ranks %1</source>
        <translation>Rank %1</translation>
    </message>
    <message>
        <source>Whole capture</source>
        <translation>整次采集</translation>
    </message>
    <message>
        <source>Selected range, %1</source>
        <translation>选中的区间，%1</translation>
    </message>
    <message>
        <source>Steps %1</source>
        <translation>迭代 %1</translation>
    </message>
    <message>
        <source>Several steps…</source>
        <translation>多个迭代…</translation>
    </message>
    <message>
        <source>Step %1</source>
        <translation>迭代 %1</translation>
    </message>
    <message>
        <source>Choose Steps</source>
        <translation>选择迭代</translation>
    </message>
    <message>
        <source>Steps among %1:</source>
        <translation>从 %1 中选择迭代：</translation>
    </message>
    <message>
        <source>Give numbers and ranges among %1, with commas between them:</source>
        <translation>请输入 %1 之内的编号或范围，以逗号分隔：</translation>
    </message>
</context>
<context>
    <name>rankline::SearchBox</name>
    <message>
        <source>Match Case</source>
        <translation>区分大小写</translation>
    </message>
    <message>
        <source>Whole Word</source>
        <translation>全字匹配</translation>
    </message>
    <message>
        <source>Regular Expression</source>
        <translation>正则表达式</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>搜索</translation>
    </message>
    <message>
        <source>Search slices</source>
        <translation>搜索切片</translation>
    </message>
    <message>
        <source>Search status</source>
        <translation>搜索状态</translation>
    </message>
    <message>
        <source>&amp;Find</source>
        <translation>查找(&amp;F)</translation>
    </message>
    <message>
        <source>Find &amp;Next</source>
        <translation>查找下一个(&amp;N)</translation>
    </message>
    <message>
        <source>Find &amp;Previous</source>
        <translation>查找上一个(&amp;P)</translation>
    </message>
    <message>
        <source>Also in Arguments</source>
        <translation>同时搜索参数</translation>
    </message>
</context>
<context>
    <name>rankline::SearchPanel</name>
    <message>
        <source>Search results</source>
        <translation>搜索结果</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>Searching…</source>
        <translation>正在搜索…</translation>
    </message>
    <message>
        <source>Invalid</source>
        <translation>无效</translation>
    </message>
    <message>
        <source>Counting…</source>
        <translation>正在计数…</translation>
    </message>
    <message>
        <source>No slice is named like &quot;%1&quot;.</source>
        <translation>没有名称匹配“%1”的切片。</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1/%2</translation>
    </message>
    <message>
        <source>%1 found</source>
        <translation>找到 %1 个</translation>
    </message>
    <message>
        <source>Type in the search box above to find slices by name or argument on all ranks.</source>
        <translation>在上方的搜索框中输入，即可按名称或参数查找所有 Rank 上的切片。</translation>
    </message>
    <message>
        <source>No slice has a name or an argument like &quot;%1&quot;.</source>
        <translation>没有名称或参数与“%1”相符的切片。</translation>
    </message>
    <message>
        <source>Hits: %1, whose durations add up to %2.</source>
        <translation>命中 %1 个，耗时合计 %2。</translation>
    </message>
    <message>
        <source>Searching the arguments…</source>
        <translation>正在搜索参数…</translation>
    </message>
    <message>
        <source>The first %1 are listed; Next and Previous reach them all.</source>
        <translation>仅列出前 %1 个；用“下一个”和“上一个”可遍历全部。</translation>
    </message>
</context>
<context>
    <name>rankline::SegmentChart</name>
    <message>
        <source>Segment map</source>
        <translation>内存段分布图</translation>
    </message>
    <message>
        <source>%1 in %2 segments; %3 in holes, the largest %4</source>
        <translation>%1，共 %2 个段；空洞 %3，最大 %4</translation>
    </message>
    <message>
        <source>No segments were recorded. Blocks used %1 in %2 ranges; %3 in holes, the largest %4</source>
        <translation>未记录内存段。内存块用过 %1，共 %2 个地址区间；空洞 %3，最大 %4</translation>
    </message>
    <message>
        <source>No addresses on a device were recorded until this moment. A snapshot has them.</source>
        <translation>到此刻为止未记录设备地址。内存快照中有这些地址。</translation>
    </message>
    <message>
        <source>Hole</source>
        <translation>空洞</translation>
    </message>
    <message>
        <source>Its segment has %1, of which %2 are free</source>
        <translation>所在的段共 %1，其中 %2 空闲</translation>
    </message>
</context>
<context>
    <name>rankline::ServingPage</name>
    <message>
        <source>Decode, replayed</source>
        <translation>Decode（重放计算图）</translation>
    </message>
    <message>
        <source>Decode, eager</source>
        <translation>Decode（逐个下发）</translation>
    </message>
    <message>
        <source>Prefill or mixed</source>
        <translation>Prefill 或混合</translation>
    </message>
    <message>
        <source>Host&apos;s gap</source>
        <translation>主机间隙</translation>
    </message>
    <message>
        <source>Batch size chart</source>
        <translation>批次大小图表</translation>
    </message>
    <message>
        <source>Served steps chart</source>
        <translation>推理迭代图表</translation>
    </message>
    <message>
        <source>Summing up…</source>
        <translation>正在汇总…</translation>
    </message>
    <message>
        <source>Each step</source>
        <translation>每个迭代</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>迭代</translation>
    </message>
    <message>
        <source>A decode step by its batch size</source>
        <translation>Decode 迭代耗时与批次大小</translation>
    </message>
    <message>
        <source>Batch</source>
        <translation>批次</translation>
    </message>
</context>
<context>
    <name>rankline::SidesDialog</name>
    <message>
        <source>Write lists such as 0,4-7, or leave a field empty.</source>
        <translation>请输入 0,4-7 这样的列表，或留空。</translation>
    </message>
    <message>
        <source>Captures, Ranks and Steps</source>
        <translation>采集、Rank 与迭代</translation>
    </message>
    <message>
        <source>Capture</source>
        <translation>采集</translation>
    </message>
    <message>
        <source>Ranks</source>
        <translation>Rank</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>迭代</translation>
    </message>
    <message>
        <source>Base</source>
        <translation>基线</translation>
    </message>
    <message>
        <source>New</source>
        <translation>新运行</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>All: %1</source>
        <translation>全部：%1</translation>
    </message>
    <message>
        <source>The usual: %1</source>
        <translation>默认：%1</translation>
    </message>
    <message>
        <source>The usual</source>
        <translation>默认</translation>
    </message>
</context>
<context>
    <name>rankline::SqlPanel</name>
    <message>
        <source>Run</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Query result</source>
        <translation>查询结果</translation>
    </message>
    <message>
        <source>SQL query</source>
        <translation>SQL 查询</translation>
    </message>
    <message>
        <source>Ctrl+Enter</source>
        <translation>Ctrl+Enter</translation>
    </message>
    <message>
        <source>Examples</source>
        <translation>示例</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Running…</source>
        <translation>正在运行…</translation>
    </message>
    <message>
        <source>The first %1 rows. The command &quot;rankline query&quot; gives them all.</source>
        <translation>仅显示前 %1 行。用“rankline query”命令可获取全部。</translation>
    </message>
    <message>
        <source>Rows: %1</source>
        <translation>行数：%1</translation>
    </message>
    <message>
        <source>Double-click a table or a column to insert its name.
If the query returns the columns rank and id, click a row to go to its slice.</source>
        <translation>双击表或列可插入其名称。
如果查询结果包含 rank 和 id 两列，单击某行即可跳转到对应的切片。</translation>
    </message>
</context>
<context>
    <name>rankline::StackedBars</name>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>In all: %1</source>
        <translation>合计：%1</translation>
    </message>
</context>
<context>
    <name>rankline::StacksModel</name>
    <message>
        <source>Click to see the heaviest of these slices in the timeline</source>
        <translation>单击可在时间线中查看其中耗时最多的切片</translation>
    </message>
</context>
<context>
    <name>rankline::StacksPage</name>
    <message>
        <source>Python frames</source>
        <translation>Python 栈帧</translation>
    </message>
    <message>
        <source>Weight</source>
        <translation>权重</translation>
    </message>
    <message>
        <source>Device time launched</source>
        <translation>下发的设备耗时</translation>
    </message>
    <message>
        <source>Host time</source>
        <translation>Host 耗时</translation>
    </message>
    <message>
        <source>Direction</source>
        <translation>方向</translation>
    </message>
    <message>
        <source>Top-down</source>
        <translation>自顶向下</translation>
    </message>
    <message>
        <source>Bottom-up</source>
        <translation>自底向上</translation>
    </message>
    <message>
        <source>Status of the stacks</source>
        <translation>调用栈状态</translation>
    </message>
    <message>
        <source>Find calls</source>
        <translation>查找调用</translation>
    </message>
    <message>
        <source>Enter goes to the next match</source>
        <translation>按 Enter 跳转到下一个匹配项</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Flame Graph as Picture…</source>
        <translation>将火焰图保存为图片…</translation>
    </message>
    <message>
        <source>Tree as CSV…</source>
        <translation>将调用树保存为 CSV…</translation>
    </message>
    <message>
        <source>Call tree</source>
        <translation>调用树</translation>
    </message>
    <message>
        <source>Summing up…</source>
        <translation>正在汇总…</translation>
    </message>
    <message>
        <source>%1, sum of %2 ranks</source>
        <translation>%1，%2 个 Rank 之和</translation>
    </message>
    <message>
        <source>No call has this name</source>
        <translation>没有此名称的调用</translation>
    </message>
    <message>
        <source>Matches: %1, with %2 (%3)</source>
        <translation>匹配 %1 个，共 %2（%3）</translation>
    </message>
    <message>
        <source>There are too many stacks, so distant callers are left out</source>
        <translation>调用栈过多，已省略较远的调用者</translation>
    </message>
    <message>
        <source>Click to zoom, double-click to see it in the timeline</source>
        <translation>单击可缩放，双击可在时间线中查看</translation>
    </message>
    <message>
        <source>Save Call Tree</source>
        <translation>保存调用树</translation>
    </message>
    <message>
        <source>CSV (*.csv)</source>
        <translation>CSV (*.csv)</translation>
    </message>
</context>
<context>
    <name>rankline::StartPage</name>
    <message>
        <source>Recent profiles</source>
        <translation>最近打开的性能数据</translation>
    </message>
    <message>
        <source>Why there is no timeline</source>
        <translation>没有时间线的原因</translation>
    </message>
    <message>
        <source>Open Folder…</source>
        <translation>打开文件夹…</translation>
    </message>
    <message>
        <source>Open Files…</source>
        <translation>打开文件…</translation>
    </message>
    <message>
        <source>Put all ranks on one clock, and see who kept the others waiting.</source>
        <translation>将所有 Rank 对齐到同一时钟，看清是谁让其他 Rank 等待。</translation>
    </message>
    <message>
        <source>Opening the profile</source>
        <translation>正在打开性能数据</translation>
    </message>
    <message>
        <source>There is no timeline to show</source>
        <translation>没有可显示的时间线</translation>
    </message>
    <message>
        <source>Drop a profile folder, an archive or trace files here</source>
        <translation>将性能数据文件夹、压缩包或 Trace 文件拖放到此处</translation>
    </message>
    <message>
        <source>Ascend folders, PyTorch traces and flight-recorder dumps, Nsight Systems, XPlane, or any Chrome trace; plain, compressed, or in a zip or tar</source>
        <translation>昇腾文件夹、PyTorch Trace 与 Flight Recorder 转储、Nsight Systems、XPlane 或任意 Chrome Trace；可以是原始文件、压缩文件，或位于 zip、tar 之中</translation>
    </message>
    <message>
        <source>Try a sample</source>
        <translation>试用示例</translation>
    </message>
    <message>
        <source>Open Remote…</source>
        <translation>打开远程数据…</translation>
    </message>
</context>
<context>
    <name>rankline::StatisticsPanel</name>
    <message>
        <source>Statistics</source>
        <translation>统计</translation>
    </message>
    <message>
        <source>Totals</source>
        <translation>汇总</translation>
    </message>
    <message>
        <source>Drag over lanes in the timeline to measure the slices there.</source>
        <translation>在时间线的泳道上拖动，可统计其中的切片。</translation>
    </message>
    <message>
        <source>Measuring… Press Esc in the timeline to stop.</source>
        <translation>正在统计… 在时间线中按 Esc 可停止。</translation>
    </message>
    <message>
        <source>There are no slices in the selected area.</source>
        <translation>所选区域内没有切片。</translation>
    </message>
    <message>
        <source>Slices: %1</source>
        <translation>切片：%1</translation>
    </message>
    <message>
        <source>Length: from the start of the range to its end.
Covered: the time in which at least one slice runs. On a stream, waits and annotations cover nothing.
Sum: the durations of all slices added up.</source>
        <translation>长度：从区间起点到终点。
覆盖：至少有一个切片在运行的时间。在 Stream 上，等待和标注不计入覆盖。
总和：所有切片耗时之和。</translation>
    </message>
    <message>
        <source>Counters over %1</source>
        <translation>%1 内的计数器</translation>
    </message>
    <message>
        <source>Slices: %1. Partly outside the selection: %2 (only the part inside is counted)</source>
        <translation>切片：%1，其中 %2 个部分位于选区之外（只统计选区内的部分）</translation>
    </message>
</context>
<context>
    <name>rankline::StepTimeChart</name>
    <message>
        <source>Step time chart</source>
        <translation>迭代耗时图</translation>
    </message>
    <message>
        <source>All ranks</source>
        <translation>所有 Rank</translation>
    </message>
    <message>
        <source>Median</source>
        <translation>中位数</translation>
    </message>
    <message>
        <source>Outlier</source>
        <translation>离群值</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>迭代</translation>
    </message>
    <message>
        <source>Step time</source>
        <translation>迭代耗时</translation>
    </message>
    <message>
        <source>Rank %1, step %2: %3</source>
        <translation>Rank %1，迭代 %2：%3</translation>
    </message>
    <message>
        <source>An outlier: %1 is usual</source>
        <translation>离群值：通常为 %1</translation>
    </message>
    <message>
        <source>%1 ranks, from %2 to %3</source>
        <translation>%1 个 Rank，%2 至 %3</translation>
    </message>
</context>
<context>
    <name>rankline::StepsPage</name>
    <message>
        <source>Step breakdown chart</source>
        <translation>迭代耗时分布图</translation>
    </message>
    <message>
        <source>Computing</source>
        <translation>计算</translation>
    </message>
    <message>
        <source>Free</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>Summing up…</source>
        <translation>正在汇总…</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>迭代</translation>
    </message>
    <message>
        <source>Breakdown of the one step</source>
        <translation>这一次迭代的耗时拆解</translation>
    </message>
    <message>
        <source>Breakdown, mean of the ranks</source>
        <translation>耗时拆解，各 Rank 的平均值</translation>
    </message>
    <message>
        <source>Rank</source>
        <translation>Rank</translation>
    </message>
    <message>
        <source>Exposed transfer</source>
        <translation>未掩盖的传输</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>等待</translation>
    </message>
</context>
<context>
    <name>rankline::Text</name>
    <message>
        <source>a block fails its checksum</source>
        <translation>数据块校验失败</translation>
    </message>
    <message>
        <source>--reset and --anchor exclude each other.</source>
        <translation>--reset 和 --anchor 不能同时使用。</translation>
    </message>
    <message>
        <source>Go back to the recorded clocks.</source>
        <translation>恢复为原始时钟。</translation>
    </message>
    <message>
        <source>Put the ranks on one clock, automatically or on an anchor, and save that</source>
        <translation>自动或按锚点将各 Rank 对齐到同一时钟，并保存结果</translation>
    </message>
    <message>
        <source>Which op of that name, counting from 1.</source>
        <translation>同名算子中的第几个，从 1 开始计数。</translation>
    </message>
    <message>
        <source>Bring the anchor&apos;s ends together (the default) or its starts.</source>
        <translation>对齐锚点的结束时间（默认）或开始时间。</translation>
    </message>
    <message>
        <source>The rank whose clock stays; by default the lowest.</source>
        <translation>时钟保持不动的 Rank；默认为编号最小的。</translation>
    </message>
    <message>
        <source>Name the op to align on with --anchor NAME.</source>
        <translation>请用 --anchor NAME 指定用于对齐的算子。</translation>
    </message>
    <message>
        <source>Not aligned: rank %1. %2.</source>
        <translation>未对齐：Rank %1。%2。</translation>
    </message>
    <message>
        <source>--%1 takes a whole number of at least %2, not &quot;%3&quot;.</source>
        <translation>--%1 需要不小于 %2 的整数，而不是“%3”。</translation>
    </message>
    <message>
        <source>--%1 takes a whole number from %2 to %3, not &quot;%4&quot;.</source>
        <translation>--%1 需要 %2 到 %3 之间的整数，而不是“%4”。</translation>
    </message>
    <message>
        <source>--%1 takes one of %2, not &quot;%3&quot;.</source>
        <translation>--%1 的值须为 %2 之一，而不是“%3”。</translation>
    </message>
    <message>
        <source>Importing: %1% of %2, %3 of %4 ranks done</source>
        <translation>正在导入：%2 中的 %1%，已完成 %3/%4 个 Rank</translation>
    </message>
    <message>
        <source>Further warnings: %1. &quot;rankline info&quot; lists them all.</source>
        <translation>其他警告：%1。用“rankline info”可全部列出。</translation>
    </message>
    <message>
        <source>Keep the workspace in this folder.</source>
        <translation>将工作区保存在此文件夹中。</translation>
    </message>
    <message>
        <source>Show this help.</source>
        <translation>显示此帮助。</translation>
    </message>
    <message>
        <source>Usage: %1</source>
        <translation>用法：%1</translation>
    </message>
    <message>
        <source>Import on this many threads. The default is one for each core.</source>
        <translation>导入所用的线程数。默认每个核心一个线程。</translation>
    </message>
    <message>
        <source>Print the result as JSON.</source>
        <translation>以 JSON 格式输出结果。</translation>
    </message>
    <message>
        <source>Name a profile folder, trace files or a workspace.</source>
        <translation>请指定性能数据文件夹、Trace 文件或工作区。</translation>
    </message>
    <message>
        <source>Commands, which need no display and have a --help of their own:</source>
        <translation>命令（无需图形显示，各自带有 --help）：</translation>
    </message>
    <message>
        <source>Show the version.</source>
        <translation>显示版本。</translation>
    </message>
    <message>
        <source>%1 is neither a command nor a path that exists.</source>
        <translation>%1 既不是命令，也不是存在的路径。</translation>
    </message>
    <message>
        <source>There is no display for the window. The commands work without one: try &quot;rankline export PATH -o figure.png&quot;.</source>
        <translation>没有可用于窗口的图形显示。命令无需图形显示即可运行：请尝试“rankline export PATH -o figure.png”。</translation>
    </message>
    <message>
        <source>See &quot;%1&quot;.</source>
        <translation>请参阅“%1”。</translation>
    </message>
    <message>
        <source>--color needs a pattern and a colour, as in &apos;Free=#dddddd&apos;, not &quot;%1&quot;</source>
        <translation>--color 需要模式和颜色，如 &apos;Free=#dddddd&apos;，而不是“%1”</translation>
    </message>
    <message>
        <source>Give either --step, or --from and --to</source>
        <translation>请指定 --step，或指定 --from 和 --to，二者只能选其一</translation>
    </message>
    <message>
        <source>--to must be later than --from</source>
        <translation>--to 必须晚于 --from</translation>
    </message>
    <message>
        <source>--scale needs a number from 0.1 to 50</source>
        <translation>--scale 需要 0.1 到 50 之间的数</translation>
    </message>
    <message>
        <source>Give either --anchor or --align</source>
        <translation>--anchor 和 --align 只能指定其一</translation>
    </message>
    <message>
        <source>Wrote %1</source>
        <translation>已写入 %1</translation>
    </message>
    <message>
        <source>Align automatically, or keep the recorded clocks, in place of the saved alignment.</source>
        <translation>不使用已保存的对齐，改为自动对齐或保留原始时钟。</translation>
    </message>
    <message>
        <source>The ranks to show, such as 0,2-5.</source>
        <translation>要显示的 Rank，如 0,2-5。</translation>
    </message>
    <message>
        <source>Only this step.</source>
        <translation>仅显示此迭代。</translation>
    </message>
    <message>
        <source>Begin at this time on the ruler, such as 1.5ms.</source>
        <translation>从标尺上的此时间开始，如 1.5ms。</translation>
    </message>
    <message>
        <source>End at this time on the ruler.</source>
        <translation>到标尺上的此时间结束。</translation>
    </message>
    <message>
        <source>Leave out the Python stacks.</source>
        <translation>不包含 Python 调用栈。</translation>
    </message>
    <message>
        <source>The width of the figure (default 1600).</source>
        <translation>图片宽度（默认 1600）。</translation>
    </message>
    <message>
        <source>Enlarge a PNG by this factor, for print or sharp screens.</source>
        <translation>按此倍率放大 PNG，用于打印或高分辨率屏幕。</translation>
    </message>
    <message>
        <source>The colours of the figure (default light).</source>
        <translation>图片配色（默认 light）。</translation>
    </message>
    <message>
        <source>The title (default: the profile&apos;s name). May be empty.</source>
        <translation>标题（默认为性能数据的名称）。可以为空。</translation>
    </message>
    <message>
        <source>--shard takes I/N with I from 0 to N - 1, such as 0/8.</source>
        <translation>--shard 的格式为 I/N，I 取 0 到 N - 1，如 0/8。</translation>
    </message>
    <message>
        <source>Ranks: %1. Slices: %2. Workspace: %3</source>
        <translation>Rank 数：%1。切片数：%2。工作区：%3</translation>
    </message>
    <message>
        <source>Import a profile into its workspace, and check what is stored there.</source>
        <translation>将性能数据导入其工作区，并检查其中存储的内容。</translation>
    </message>
    <message>
        <source>Import only every Nth rank, from rank I on. Shards may run at the same time.</source>
        <translation>从 Rank I 起，每 N 个 Rank 只导入一个。各分片可同时运行。</translation>
    </message>
    <message>
        <source>Workspace: %1</source>
        <translation>工作区：%1</translation>
    </message>
    <message>
        <source>Captures: %1</source>
        <translation>采集：%1</translation>
    </message>
    <message>
        <source>Rank</source>
        <translation>Rank</translation>
    </message>
    <message>
        <source>Host</source>
        <translation>主机</translation>
    </message>
    <message>
        <source>Slices</source>
        <translation>切片数</translation>
    </message>
    <message>
        <source>Collectives</source>
        <translation>集合通信</translation>
    </message>
    <message>
        <source>Length</source>
        <translation>时长</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>来源</translation>
    </message>
    <message>
        <source>List the ranks, and what was repaired or is missing.</source>
        <translation>列出各 Rank，以及已修复或缺失的内容。</translation>
    </message>
    <message>
        <source>Give the statement with --sql.</source>
        <translation>请用 --sql 指定语句。</translation>
    </message>
    <message>
        <source>Choose either --csv or --json.</source>
        <translation>--csv 和 --json 只能选其一。</translation>
    </message>
    <message>
        <source>The statement.</source>
        <translation>要运行的语句。</translation>
    </message>
    <message>
        <source>Print the result as CSV.</source>
        <translation>以 CSV 格式输出结果。</translation>
    </message>
    <message>
        <source>The report is a web page, so its name must end in .html.</source>
        <translation>报告是网页，因此文件名必须以 .html 结尾。</translation>
    </message>
    <message>
        <source>Write the report as one self-contained web page.</source>
        <translation>将报告写成一个独立的网页。</translation>
    </message>
    <message>
        <source>Break each rank&apos;s time down by step.</source>
        <translation>按迭代拆解各 Rank 的耗时。</translation>
    </message>
    <message>
        <source>Removed %1</source>
        <translation>已移除 %1</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>Changed</source>
        <translation>修改时间</translation>
    </message>
    <message>
        <source>Workspace</source>
        <translation>工作区</translation>
    </message>
    <message>
        <source>Profile</source>
        <translation>性能数据</translation>
    </message>
    <message>
        <source>There are no workspaces in the data folder.</source>
        <translation>数据文件夹中没有工作区。</translation>
    </message>
    <message>
        <source>Remove this workspace, and nothing else. May be repeated.</source>
        <translation>仅移除此工作区，不影响其他内容。可重复指定。</translation>
    </message>
    <message>
        <source>The sample cannot be copied to %1: %2</source>
        <translation>无法将示例复制到 %1：%2</translation>
    </message>
    <message>
        <source>%1 and %2 more</source>
        <translation>%1 及另外 %2 个</translation>
    </message>
    <message>
        <source>Recorded clock</source>
        <translation>原始时钟</translation>
    </message>
    <message>
        <source>Reference</source>
        <translation>基准</translation>
    </message>
    <message>
        <source>Fitted to matched ops</source>
        <translation>按已匹配算子拟合</translation>
    </message>
    <message>
        <source>On the anchor</source>
        <translation>按锚点对齐</translation>
    </message>
    <message>
        <source>Follows through shared groups</source>
        <translation>通过共同的通信域间接对齐</translation>
    </message>
    <message>
        <source>Set by hand</source>
        <translation>手动设置</translation>
    </message>
    <message>
        <source>There is no other rank to compare it with</source>
        <translation>没有其他 Rank 可供比较</translation>
    </message>
    <message>
        <source>It recorded no collectives</source>
        <translation>它未记录集合通信</translation>
    </message>
    <message>
        <source>None of its collectives has a counterpart</source>
        <translation>它的集合通信均没有对应项</translation>
    </message>
    <message>
        <source>No shared group leads to the reference rank</source>
        <translation>没有共同的通信域可关联到基准 Rank</translation>
    </message>
    <message>
        <source>It did not record the anchor op</source>
        <translation>它未记录锚点算子</translation>
    </message>
    <message>
        <source>%1 (occurrence %2)</source>
        <translation>%1（第 %2 次出现）</translation>
    </message>
    <message>
        <source>Aligned on the end of %1</source>
        <translation>已按 %1 的结束时间对齐</translation>
    </message>
    <message>
        <source>Aligned on the start of %1</source>
        <translation>已按 %1 的开始时间对齐</translation>
    </message>
    <message>
        <source>Aligned automatically to rank %1 on the ends of matched collectives</source>
        <translation>已按匹配的集合通信的结束时间自动对齐到 Rank %1</translation>
    </message>
    <message>
        <source>Aligned by hand</source>
        <translation>已手动对齐</translation>
    </message>
    <message>
        <source>Clocks as recorded</source>
        <translation>使用原始时钟</translation>
    </message>
    <message>
        <source>Rank %1 has no occurrence %2 of &quot;%3&quot;; the last is number %4.</source>
        <translation>Rank %1 上“%3”没有第 %2 次出现；最后一次是第 %4 次。</translation>
    </message>
    <message>
        <source>Its first collective is &quot;%1&quot;.</source>
        <translation>它的第一个集合通信是“%1”。</translation>
    </message>
    <message>
        <source>Rank %1 has no op whose name contains &quot;%2&quot;.</source>
        <translation>Rank %1 没有名称包含“%2”的算子。</translation>
    </message>
    <message>
        <source>Only a slice can be an anchor.</source>
        <translation>只有切片才能作为锚点。</translation>
    </message>
    <message>
        <source>unnamed</source>
        <translation>未命名</translation>
    </message>
    <message>
        <source>group %1, %2 apart</source>
        <translation>通信域 %1，相差 %2</translation>
    </message>
    <message>
        <source>%1 against rank %2 in group %3</source>
        <translation>在通信域 %3 中相对 Rank %2 偏移 %1</translation>
    </message>
    <message>
        <source>the first is %1</source>
        <translation>第一个是 %1</translation>
    </message>
    <message>
        <source>the first is %1 with Seq %2</source>
        <translation>第一个是 %1，Seq 为 %2</translation>
    </message>
    <message>
        <source>step %1</source>
        <translation>迭代 %1</translation>
    </message>
    <message>
        <source>Rank %1, %2: %3 late</source>
        <translation>Rank %1，%2：晚到 %3</translation>
    </message>
    <message>
        <source>Rank %1, %2: on time</source>
        <translation>Rank %1，%2：准时</translation>
    </message>
    <message>
        <source>Host op</source>
        <translation>Host 算子</translation>
    </message>
    <message>
        <source>Python frame</source>
        <translation>Python 栈帧</translation>
    </message>
    <message>
        <source>Kernel</source>
        <translation>Kernel</translation>
    </message>
    <message>
        <source>Rank %1 delayed the others by %2 over %3 steps</source>
        <translation>Rank %1 在 %3 个迭代中使其他 Rank 延迟了 %2</translation>
    </message>
    <message>
        <source>Rank %1 delayed the others by %2</source>
        <translation>Rank %1 使其他 Rank 延迟了 %2</translation>
    </message>
    <message>
        <source>%1.</source>
        <translation>%1。</translation>
    </message>
    <message>
        <source>%1, mostly in %2.</source>
        <translation>%1，主要耗在 %2。</translation>
    </message>
    <message>
        <source>%1, partly in %2.</source>
        <translation>%1，部分耗在 %2。</translation>
    </message>
    <message>
        <source>No collectives were recorded, so the clocks cannot be compared and who waited for whom cannot be known.</source>
        <translation>未记录集合通信，因此无法比较时钟，也无法判断谁在等谁。</translation>
    </message>
    <message>
        <source>No rank stands out as keeping the others waiting.</source>
        <translation>没有哪个 Rank 明显让其他 Rank 等待。</translation>
    </message>
    <message>
        <source>Offset</source>
        <translation>偏移量</translation>
    </message>
    <message>
        <source>What is added to the rank&apos;s recorded times</source>
        <translation>加到该 Rank 原始时间上的值</translation>
    </message>
    <message>
        <source>Drift (ppm)</source>
        <translation>漂移（ppm）</translation>
    </message>
    <message>
        <source>Microseconds added per second; 0 unless the data clearly shows a drift</source>
        <translation>每秒增加的微秒数；除非数据明确显示存在漂移，否则为 0</translation>
    </message>
    <message>
        <source>Matches</source>
        <translation>匹配对象</translation>
    </message>
    <message>
        <source>Ops that it shares with other aligned ranks</source>
        <translation>它与其他已对齐 Rank 共有的算子</translation>
    </message>
    <message>
        <source>Remaining error</source>
        <translation>残余误差</translation>
    </message>
    <message>
        <source>The median distance between its ends of these ops and those of the other ranks</source>
        <translation>这些算子在该 Rank 与其他 Rank 上结束时间之差的中位数</translation>
    </message>
    <message>
        <source>Status</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Not aligned. %1</source>
        <translation>未对齐。%1</translation>
    </message>
    <message>
        <source>Delay caused</source>
        <translation>造成的延迟</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>等待</translation>
    </message>
    <message>
        <source>Time in collectives before the last member arrived</source>
        <translation>集合通信中最后一个成员到达之前的时间</translation>
    </message>
    <message>
        <source>Transfer</source>
        <translation>传输</translation>
    </message>
    <message>
        <source>The rest of its time in collectives</source>
        <translation>它在集合通信中的其余时间</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>结论</translation>
    </message>
    <message>
        <source>Straggler</source>
        <translation>慢卡</translation>
    </message>
    <message>
        <source>Cause</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Extra time</source>
        <translation>额外耗时</translation>
    </message>
    <message>
        <source>Share</source>
        <translation>占比</translation>
    </message>
    <message>
        <source>Of the delay. Causes can contain each other, so shares need not add up.</source>
        <translation>占延迟的比例。原因之间可能相互包含，因此占比之和不一定为 100%。</translation>
    </message>
    <message>
        <source>Computing</source>
        <translation>计算</translation>
    </message>
    <message>
        <source>Communication</source>
        <translation>通信</translation>
    </message>
    <message>
        <source>Whether or not computing overlaps it</source>
        <translation>无论是否被计算掩盖</translation>
    </message>
    <message>
        <source>Not Overlapped</source>
        <translation>未掩盖通信</translation>
    </message>
    <message>
        <source>Communication that no computing hides</source>
        <translation>未被计算掩盖的通信</translation>
    </message>
    <message>
        <source>Free</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>Neither computing nor communication</source>
        <translation>既无计算也无通信</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>迭代</translation>
    </message>
    <message>
        <source>This source cannot be read: {detail}. It was left out.</source>
        <translation>无法读取此数据源：{detail}。已将其略过。</translation>
    </message>
    <message>
        <source>The file is empty and was left out. Its job probably ended before the profiler wrote it; see that rank&apos;s log.</source>
        <translation>文件为空，已略过。作业可能在 Profiler 写入之前就已结束；请查看该 Rank 的日志。</translation>
    </message>
    <message>
        <source>This file holds no trace events and was skipped. Files like it: {count}.</source>
        <translation>此文件不含 Trace 事件，已跳过。同类文件：{count}。</translation>
    </message>
    <message>
        <source>This is the trace of a serving front end, not of a rank, and was skipped. Open the file by itself to see it.</source>
        <translation>这是推理服务前端的 Trace，不属于某个 Rank，已跳过。单独打开此文件即可查看。</translation>
    </message>
    <message>
        <source>The folder holds raw profiler data that was never parsed, so it has no timeline. Parse it on a machine with CANN, then open it again: {detail}</source>
        <translation>文件夹中是未经解析的 Profiler 原始数据，因此没有时间线。请在装有 CANN 的机器上解析后重新打开：{detail}</translation>
    </message>
    <message>
        <source>There is no timeline file, so only the collectives and kernels of the summaries are shown. Add trace_view.json or the profiler&apos;s database to see the host.</source>
        <translation>没有时间线文件，因此仅显示汇总文件中的集合通信和 Kernel。添加 trace_view.json 或 Profiler 的数据库即可查看 Host 侧。</translation>
    </message>
    <message>
        <source>This file could not be read in full ({detail}), so facts from it may be missing. Copy it again from the job.</source>
        <translation>无法完整读取此文件（{detail}），其中的信息可能缺失。请从作业中重新复制。</translation>
    </message>
    <message>
        <source>The workspace has no usable file for this source ({detail}), and the source is gone. Import it again where the profile is.</source>
        <translation>工作区中没有此数据源的可用文件（{detail}），且数据源已不存在。请在性能数据所在位置重新导入。</translation>
    </message>
    <message>
        <source>The file is cut short. Every whole event before the cut was kept. The job may have crashed, or the copy is incomplete.</source>
        <translation>文件被截断。截断处之前的完整事件均已保留。可能是作业崩溃，或复制不完整。</translation>
    </message>
    <message>
        <source>The event list has no closing bracket, which the format allows. If device lanes are missing, the export stopped early; run it again.</source>
        <translation>事件列表缺少右方括号，这是格式所允许的。如果缺少 Device 泳道，说明导出提前中止；请重新导出。</translation>
    </message>
    <message>
        <source>The compressed data is cut or damaged. What could be unpacked was read. Copy the file again if you can.</source>
        <translation>压缩数据被截断或已损坏。已读取能够解压的部分。如有可能，请重新复制文件。</translation>
    </message>
    <message>
        <source>Stray commas: {count}. They were ignored and nothing was lost.</source>
        <translation>多余的逗号：{count}。已忽略，没有数据丢失。</translation>
    </message>
    <message>
        <source>Missing commas: {count}. They were put in and nothing was lost.</source>
        <translation>缺失的逗号：{count}。已补上，没有数据丢失。</translation>
    </message>
    <message>
        <source>Strings with unescaped quotes: {count}. The quotes were kept as text. A newer profiler escapes them.</source>
        <translation>含未转义引号的字符串：{count}。引号已作为文本保留。新版 Profiler 会对其转义。</translation>
    </message>
    <message>
        <source>Strings with unescaped backslashes: {count}. The backslashes were kept as text. A newer profiler escapes them.</source>
        <translation>含未转义反斜杠的字符串：{count}。反斜杠已作为文本保留。新版 Profiler 会对其转义。</translation>
    </message>
    <message>
        <source>Strings with raw line feeds or control bytes: {count}. They were kept and are shown as symbols.</source>
        <translation>含原始换行符或控制字节的字符串：{count}。已保留并显示为符号。</translation>
    </message>
    <message>
        <source>Strings that are not valid UTF-8: {count}. The bad bytes became replacement characters. If the file has another encoding, save it as UTF-8.</source>
        <translation>不是有效 UTF-8 的字符串：{count}。无效字节已改为替换字符。如果文件使用其他编码，请另存为 UTF-8。</translation>
    </message>
    <message>
        <source>Values that are not JSON, such as inf or N/A: {count}. They were kept as text.</source>
        <translation>不符合 JSON 的值（如 inf 或 N/A）：{count}。已作为文本保留。</translation>
    </message>
    <message>
        <source>Keys without a value: {count}. They were given null and the rest of each event was kept.</source>
        <translation>没有值的键：{count}。已赋为 null，事件的其余部分均已保留。</translation>
    </message>
    <message>
        <source>Keys with a missing quote: {count}. The quotes were put in and nothing was lost.</source>
        <translation>缺少引号的键：{count}。已补上引号，没有数据丢失。</translation>
    </message>
    <message>
        <source>Stretches that are no whole event: {count}. Reading resumed at the next whole event. Two processes may have written this file; give each its own.</source>
        <translation>不构成完整事件的片段：{count}。已从下一个完整事件继续读取。可能有两个进程写入了此文件；请让每个进程写入各自的文件。</translation>
    </message>
    <message>
        <source>Text before or after the event list is damaged and was skipped. Check the rank number and the clock, which are recorded there.</source>
        <translation>事件列表之前或之后的文本已损坏，已跳过。Rank 编号和时钟记录在该处，请核对。</translation>
    </message>
    <message>
        <source>There is more text after the end of the trace, and it was ignored. The file was probably written over a longer one.</source>
        <translation>Trace 结束后还有多余文本，已忽略。此文件可能覆盖写入了一个更长的文件。</translation>
    </message>
    <message>
        <source>Events with a missing or impossible time: {count} ({detail}). They were set aside, so the time range is the real one.</source>
        <translation>时间缺失或不合理的事件：{count}（{detail}）。已将其排除，以保证时间范围真实。</translation>
    </message>
    <message>
        <source>Slices with a negative or missing duration: {count} ({detail}). They are shown at their start with no length.</source>
        <translation>耗时为负或缺失的切片：{count}（{detail}）。它们显示在开始位置，长度为零。</translation>
    </message>
    <message>
        <source>Slices that begin and never end: {count} ({detail}). They are drawn to the end of the trace, so their real length is unknown.</source>
        <translation>有开始但没有结束的切片：{count}（{detail}）。它们绘制到 Trace 末尾，实际长度未知。</translation>
    </message>
    <message>
        <source>End events without a begin: {count}. They were set aside; their slices probably began before the recording.</source>
        <translation>没有对应开始的结束事件：{count}。已将其排除；这些切片可能在采集之前就已开始。</translation>
    </message>
    <message>
        <source>Events of a kind that has no place on a timeline: {count} (phase {detail}). They were skipped.</source>
        <translation>无法在时间线上显示的事件：{count}（phase 为 {detail}）。已跳过。</translation>
    </message>
    <message>
        <source>Counter values that are no finite number: {count} ({detail}). They were set aside to keep the scale.</source>
        <translation>不是有限数值的计数器值：{count}（{detail}）。已将其排除，以免影响刻度。</translation>
    </message>
    <message>
        <source>Slices that overlap another without nesting in it: {count} ({detail}). Each moved down a row with its recorded times.</source>
        <translation>与其他切片重叠但不嵌套的切片：{count}（{detail}）。它们各自下移一行，原始时间不变。</translation>
    </message>
    <message>
        <source>Kernels that cover several later ones on their stream: {count} ({detail}). They are shown as recorded, but their end may have been stamped late.</source>
        <translation>覆盖了同一 Stream 上多个后续 Kernel 的 Kernel：{count}（{detail}）。已按原样显示，但其结束时间戳可能偏晚。</translation>
    </message>
    <message>
        <source>Arrows that end before they start: {count}. They were kept; host and device clocks differ by at least {detail}.</source>
        <translation>结束早于开始的连线：{count}。已保留；Host 与 Device 的时钟至少相差 {detail}。</translation>
    </message>
    <message>
        <source>The trace holds no slices. Check that the profiler&apos;s schedule reached its active steps.</source>
        <translation>Trace 中没有切片。请检查 Profiler 的 schedule 是否运行到了 active 迭代。</translation>
    </message>
    <message>
        <source>This file names another device than the events do ({detail}). Old releases write 0 or the rank there. Lanes and metrics follow the events.</source>
        <translation>此文件中的 Device 与事件中的不一致（{detail}）。旧版本会在该处写入 0 或 Rank 编号。泳道和指标以事件为准。</translation>
    </message>
    <message>
        <source>Ops whose duration differs between the timeline and this file by over 1% and 10 µs: {count} ({detail}). Every view uses the timeline.</source>
        <translation>时间线与此文件中耗时相差超过 1% 且超过 10 µs 的算子：{count}（{detail}）。所有视图均以时间线为准。</translation>
    </message>
    <message>
        <source>Ranks of the job that are not here: {detail}. The others are shown, but the slow one may be among the missing. Add their files, or see their logs.</source>
        <translation>作业中缺失的 Rank：{detail}。其他 Rank 已显示，但慢卡可能就在缺失的 Rank 中。请添加它们的文件，或查看其日志。</translation>
    </message>
    <message>
        <source>This is one rank of a larger job. Open the folder that also holds ranks {detail} to compare them.</source>
        <translation>这只是一个更大作业中的一个 Rank。请打开同时包含 Rank {detail} 的文件夹以进行比较。</translation>
    </message>
    <message>
        <source>This rank&apos;s recording ends well before that of most others ({detail}). It may have crashed or timed out; see its log.</source>
        <translation>此 Rank 的采集比其他多数 Rank 结束得早很多（{detail}）。它可能已崩溃或超时；请查看其日志。</translation>
    </message>
    <message>
        <source>Collectives without a counterpart on another rank: {count} ({detail}). They play no part in alignment or blame. The ranks probably recorded different steps.</source>
        <translation>在其他 Rank 上没有对应项的集合通信：{count}（{detail}）。它们不参与对齐和慢卡定界。各 Rank 可能采集了不同的迭代。</translation>
    </message>
    <message>
        <source>none</source>
        <translation>无</translation>
    </message>
    <message>
        <source>First at byte %1.</source>
        <translation>首次出现于第 %1 字节。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a time such as 1.5ms, 40us or 2s</source>
        <translation>“%1”不是有效的时间（如 1.5ms、40us 或 2s）</translation>
    </message>
    <message>
        <source>No launch: this task was replayed from a graph that was recorded before profiling began. Start the profiler before the graph is captured to see who made it.</source>
        <translation>无下发记录：此任务重放自采集开始前捕获的图。在捕获图之前启动 Profiler，即可看到它的来源。</translation>
    </message>
    <message>
        <source>No launch: this profile holds no host activity. Record it with CPU activity switched on.</source>
        <translation>无下发记录：此性能数据不含 Host 侧活动。请启用 CPU activity 后重新采集。</translation>
    </message>
    <message>
        <source>No launch: the profiler links no host call to this task. Events and the parts of a collective often have none; select the collective itself.</source>
        <translation>无下发记录：Profiler 未将任何 Host 调用关联到此任务。Event 和集合通信的子任务通常没有关联；请选择集合通信本身。</translation>
    </message>
    <message>
        <source>No launch: no recorded host call shares an id with this slice. It was launched before profiling began, or replayed from a graph recorded earlier.</source>
        <translation>无下发记录：没有与此切片 id 相同的 Host 调用。它在采集开始前就已下发，或重放自更早捕获的图。</translation>
    </message>
    <message>
        <source>This is no regular expression: %1</source>
        <translation>不是有效的正则表达式：%1</translation>
    </message>
    <message>
        <source>%1 (on the device)</source>
        <translation>%1（Device 侧）</translation>
    </message>
    <message>
        <source>compression failed</source>
        <translation>压缩失败</translation>
    </message>
    <message>
        <source>%1 cannot be written: %2.</source>
        <translation>无法写入 %1：%2。</translation>
    </message>
    <message>
        <source>%1 has no time</source>
        <translation>%1 没有时间</translation>
    </message>
    <message>
        <source>it is a database without the timeline tables of an Ascend profiler</source>
        <translation>该数据库不含昇腾 Profiler 的时间线表</translation>
    </message>
    <message>
        <source>its compressed data is cut or damaged before the first event</source>
        <translation>其压缩数据在第一个事件之前就被截断或已损坏</translation>
    </message>
    <message>
        <source>it holds no trace events, so it is not a Chrome or Kineto trace, or is cut before the first one</source>
        <translation>其中没有 Trace 事件，因此不是 Chrome 或 Kineto Trace，或在第一个事件之前就被截断</translation>
    </message>
    <message>
        <source>its JSON is nested more than %1 levels deep</source>
        <translation>其 JSON 嵌套超过 %1 层</translation>
    </message>
    <message>
        <source>it has more than %1 lanes</source>
        <translation>其泳道超过 %1 条</translation>
    </message>
    <message>
        <source>more than %1 slices overlap in one lane</source>
        <translation>一条泳道中有超过 %1 个切片重叠</translation>
    </message>
    <message>
        <source>it has more than %1 events</source>
        <translation>其事件超过 %1 个</translation>
    </message>
    <message>
        <source>the value at byte %1 is larger than the limit of %2 MiB</source>
        <translation>第 %1 字节处的值超过了 %2 MiB 的上限</translation>
    </message>
    <message>
        <source>it is saved as UTF-16; save it as UTF-8</source>
        <translation>其编码为 UTF-16；请另存为 UTF-8</translation>
    </message>
    <message>
        <source>no permission to list the folder</source>
        <translation>没有列出该文件夹内容的权限</translation>
    </message>
    <message>
        <source>it is damaged, so another form of this rank&apos;s timeline is shown</source>
        <translation>它已损坏，因此改为显示此 Rank 另一种格式的时间线</translation>
    </message>
    <message>
        <source>the profiler made this folder but wrote no timeline into it</source>
        <translation>Profiler 创建了此文件夹，但未写入时间线</translation>
    </message>
    <message>
        <source>only a statement that reads, such as select, is allowed</source>
        <translation>只允许 select 等只读语句</translation>
    </message>
    <message>
        <source>only one statement is allowed</source>
        <translation>只允许一条语句</translation>
    </message>
    <message>
        <source>The query failed: %1</source>
        <translation>查询失败：%1</translation>
    </message>
    <message>
        <source>it fails its checksum</source>
        <translation>校验失败</translation>
    </message>
    <message>
        <source>The workspace file %1 cannot be read: %2. Open the profile again.</source>
        <translation>无法读取工作区文件 %1：%2。请重新打开性能数据。</translation>
    </message>
    <message>
        <source>its tables contradict each other</source>
        <translation>其中的表相互矛盾</translation>
    </message>
    <message>
        <source>it was not written by Rankline</source>
        <translation>它不是由 Rankline 写入的</translation>
    </message>
    <message>
        <source>%1 has workspace format %2, and this Rankline reads formats up to %3. It was left untouched; open it with a newer Rankline.</source>
        <translation>%1 的工作区格式为 %2，而此版本的 Rankline 最高支持格式 %3。未对其做任何改动；请用更新版本的 Rankline 打开。</translation>
    </message>
    <message>
        <source>Cannot write to the workspace in %1: %2. Check its free space and permissions, or choose another workspace with -w.</source>
        <translation>无法写入 %1 中的工作区：%2。请检查可用空间和权限，或用 -w 选择其他工作区。</translation>
    </message>
    <message>
        <source>There is no rank %1. The ranks are %2.</source>
        <translation>没有 Rank %1。现有 Rank 为 %2。</translation>
    </message>
    <message>
        <source>at step %1, not %2</source>
        <translation>止于迭代 %1，而非 %2</translation>
    </message>
    <message>
        <source>after %1, not %2</source>
        <translation>历时 %1，而非 %2</translation>
    </message>
    <message>
        <source>The workspace file %1 cannot be read: %2. Move it away to start afresh.</source>
        <translation>无法读取工作区文件 %1：%2。将其移走即可重新开始。</translation>
    </message>
    <message>
        <source>No timeline was found in %1.</source>
        <translation>在 %1 中未找到时间线。</translation>
    </message>
    <message>
        <source>Further findings: %1.</source>
        <translation>其他发现：%1。</translation>
    </message>
    <message>
        <source>Log files found: %1. The job may have ended before the profiler wrote anything; the logs should say why.</source>
        <translation>找到的日志文件：%1。作业可能在 Profiler 写入任何内容之前就已结束；日志中应有原因。</translation>
    </message>
    <message>
        <source>%1 does not exist.</source>
        <translation>%1 不存在。</translation>
    </message>
    <message>
        <source>The workspace %1 would lie inside the profile, which is never written to. Choose another folder.</source>
        <translation>工作区 %1 将位于性能数据目录内，而该目录绝不会被写入。请选择其他文件夹。</translation>
    </message>
    <message>
        <source>it was never imported</source>
        <translation>从未导入</translation>
    </message>
    <message>
        <source>%1 is damaged: %2</source>
        <translation>%1 已损坏：%2</translation>
    </message>
    <message>
        <source>There is no capture %1. The captures are numbered 0 to %2.</source>
        <translation>没有采集 %1。采集的编号为 0 到 %2。</translation>
    </message>
    <message>
        <source>%1 is part of the profile or its workspace and is never overwritten. Choose another name.</source>
        <translation>%1 属于性能数据或其工作区，不会被覆盖。请选择其他名称。</translation>
    </message>
    <message>
        <source>%1 is not a workspace.</source>
        <translation>%1 不是工作区。</translation>
    </message>
    <message>
        <source>%1 cannot be removed: %2</source>
        <translation>无法移除 %1：%2</translation>
    </message>
    <message>
        <source>The figure would be %1 by %2 pixels, which is too large for %3. Choose fewer ranks or lanes (--ranks, --lanes, --hide-python, --folded) or a smaller size, or save it as PDF, which is paged.</source>
        <translation>图片将达到 %1 × %2 像素，对 %3 而言过大。请减少 Rank 或泳道（--ranks、--lanes、--hide-python、--folded）、缩小尺寸，或保存为可分页的 PDF。</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>时间线</translation>
    </message>
    <message>
        <source>The PDF could not be made.</source>
        <translation>无法生成 PDF。</translation>
    </message>
    <message>
        <source>%1 does not end in .png, .svg or .pdf.</source>
        <translation>%1 不以 .png、.svg 或 .pdf 结尾。</translation>
    </message>
    <message>
        <source>The chosen ranks recorded no steps.</source>
        <translation>所选 Rank 未记录迭代。</translation>
    </message>
    <message>
        <source>There is no step %1. The steps are %2.</source>
        <translation>没有迭代 %1。现有迭代为 %2。</translation>
    </message>
    <message>
        <source>Communication, not overlapped</source>
        <translation>未掩盖通信</translation>
    </message>
    <message>
        <source>%1 shown, from %2 to %3.</source>
        <translation>显示 %1，从 %2 到 %3。</translation>
    </message>
    <message>
        <source>Offsets:</source>
        <translation>偏移量：</translation>
    </message>
    <message>
        <source>not aligned</source>
        <translation>未对齐</translation>
    </message>
    <message>
        <source>rank %1: %2</source>
        <translation>Rank %1：%2</translation>
    </message>
    <message>
        <source>There is nothing to draw: no lane of the chosen ranks matches.</source>
        <translation>没有可绘制的内容：所选 Rank 中没有匹配的泳道。</translation>
    </message>
    <message>
        <source>There is nothing to draw at that time. The chosen ranks end at %1.</source>
        <translation>该时间没有可绘制的内容。所选 Rank 结束于 %1。</translation>
    </message>
    <message>
        <source>Open a profile to see who waited for whom.</source>
        <translation>打开性能数据以查看谁在等谁。</translation>
    </message>
    <message>
        <source>Matching the collectives of all ranks…</source>
        <translation>正在匹配所有 Rank 的集合通信…</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>提示</translation>
    </message>
    <message>
        <source>Warning</source>
        <translation>警告</translation>
    </message>
    <message>
        <source>Error</source>
        <translation>错误</translation>
    </message>
    <message>
        <source>What ended the gap</source>
        <translation>结束此空隙的任务</translation>
    </message>
    <message>
        <source>launch</source>
        <translation>下发</translation>
    </message>
    <message>
        <source>No device work starts where this gap ends.</source>
        <translation>此空隙结束处没有 Device 任务开始。</translation>
    </message>
    <message>
        <source>On the host meanwhile, by self time</source>
        <translation>同期 Host 侧活动（按自身耗时）</translation>
    </message>
    <message>
        <source>No host thread recorded anything. Record Python stacks to see what ran.</source>
        <translation>Host 线程均无记录。采集 Python 调用栈即可查看运行了什么。</translation>
    </message>
    <message>
        <source>Flow</source>
        <translation>连线</translation>
    </message>
    <message>
        <source>%1 (inferred from ids)</source>
        <translation>%1（根据 id 推断）</translation>
    </message>
    <message>
        <source>It launched more than is listed. Select a slice inside it.</source>
        <translation>它下发的任务未全部列出。请选择其内部的切片。</translation>
    </message>
    <message>
        <source>Duration</source>
        <translation>耗时</translation>
    </message>
    <message>
        <source>Self time</source>
        <translation>自身耗时</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>开始时间</translation>
    </message>
    <message>
        <source>Lane</source>
        <translation>泳道</translation>
    </message>
    <message>
        <source>Category</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>Group</source>
        <translation>通信域</translation>
    </message>
    <message>
        <source>Recorded at</source>
        <translation>原始时间</translation>
    </message>
    <message>
        <source>Full name</source>
        <translation>完整名称</translation>
    </message>
    <message>
        <source>Call stack, innermost first</source>
        <translation>调用栈（由内向外）</translation>
    </message>
    <message>
        <source>Nothing encloses this slice, and no flow leads to or from it.</source>
        <translation>此切片没有外层切片，也没有与之相连的连线。</translation>
    </message>
    <message>
        <source>Longest slices</source>
        <translation>最长的切片</translation>
    </message>
    <message>
        <source>Time by name</source>
        <translation>按名称统计耗时</translation>
    </message>
    <message>
        <source>Step durations</source>
        <translation>迭代耗时</translation>
    </message>
    <message>
        <source>Longest waits in collectives</source>
        <translation>集合通信中最长的等待</translation>
    </message>
    <message>
        <source>Delay from launch to start</source>
        <translation>从下发到开始的延迟</translation>
    </message>
    <message>
        <source>Slices with an argument</source>
        <translation>带有某个参数的切片</translation>
    </message>
    <message>
        <source>Counter peaks</source>
        <translation>计数器峰值</translation>
    </message>
    <message>
        <source>Lanes</source>
        <translation>泳道</translation>
    </message>
    <message>
        <source>Length &lt;b&gt;%1&lt;/b&gt; · Covered &lt;b&gt;%2&lt;/b&gt; · Sum &lt;b&gt;%3&lt;/b&gt;</source>
        <translation>时长 &lt;b&gt;%1&lt;/b&gt; · 覆盖 &lt;b&gt;%2&lt;/b&gt; · 总和 &lt;b&gt;%3&lt;/b&gt;</translation>
    </message>
    <message>
        <source>Rank %1</source>
        <translation>Rank %1</translation>
    </message>
    <message>
        <source>Collectives, in order</source>
        <translation>集合通信（按顺序）</translation>
    </message>
    <message>
        <source>On time</source>
        <translation>准时</translation>
    </message>
    <message>
        <source>%1 late</source>
        <translation>晚到 %1</translation>
    </message>
    <message>
        <source>Lateness map</source>
        <translation>晚到热力图</translation>
    </message>
    <message>
        <source>%1 in step %2</source>
        <translation>迭代 %2 中的 %1</translation>
    </message>
    <message>
        <source>On its way to this %2, rank %1 took %3 longer than rank %4, a typical one.</source>
        <translation>在到达 %2 之前，Rank %1 比典型的 Rank %4 多用了 %3。</translation>
    </message>
    <message>
        <source>The worst instance</source>
        <translation>最严重的一次</translation>
    </message>
    <message>
        <source>Why</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>Lateness</source>
        <translation>晚到</translation>
    </message>
    <message>
        <source>How long after its peers each rank arrived at each collective.</source>
        <translation>每次集合通信中，各 Rank 比同组其他 Rank 晚到多久。</translation>
    </message>
    <message>
        <source>Delays and waits</source>
        <translation>延迟和等待</translation>
    </message>
    <message>
        <source>A rank that is late only because it waited elsewhere causes no delay.</source>
        <translation>仅因在别处等待而晚到的 Rank 不算造成延迟。</translation>
    </message>
    <message>
        <source>By step</source>
        <translation>按迭代</translation>
    </message>
    <message>
        <source>Where the time went</source>
        <translation>耗时分布</translation>
    </message>
    <message>
        <source>Diagnostics</source>
        <translation>诊断</translation>
    </message>
    <message>
        <source>No warnings or errors.</source>
        <translation>没有警告或错误。</translation>
    </message>
    <message>
        <source>Notes: %1</source>
        <translation>提示：%1</translation>
    </message>
    <message>
        <source>Rankline report · ranks %1 · %2 · matched ops: %3</source>
        <translation>Rankline 报告 · Rank %1 · %2 · 已匹配算子：%3</translation>
    </message>
    <message>
        <source>Clocks</source>
        <translation>时钟</translation>
    </message>
    <message>
        <source>Add Marker</source>
        <translation>添加标记</translation>
    </message>
    <message>
        <source>Marker %1</source>
        <translation>标记 %1</translation>
    </message>
    <message>
        <source>Delete Marker</source>
        <translation>删除标记</translation>
    </message>
    <message>
        <source>Marker</source>
        <translation>标记</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>&amp;Name</source>
        <translation>名称(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Colour</source>
        <translation>颜色(&amp;C)</translation>
    </message>
    <message>
        <source>Edit Marker</source>
        <translation>编辑标记</translation>
    </message>
    <message>
        <source>%1, drift %2 ppm</source>
        <translation>%1，漂移 %2 ppm</translation>
    </message>
    <message>
        <source>Other</source>
        <translation>其他</translation>
    </message>
    <message>
        <source>Python stack</source>
        <translation>Python 调用栈</translation>
    </message>
    <message>
        <source>Stack of %1</source>
        <translation>%1 的调用栈</translation>
    </message>
    <message>
        <source>%1 +%2</source>
        <translation>%1 +%2</translation>
    </message>
    <message>
        <source>Always 0 (%1)</source>
        <translation>恒为 0（%1）</translation>
    </message>
    <message>
        <source>%1 lanes</source>
        <translation>%1 条泳道</translation>
    </message>
    <message>
        <source>Breakdown</source>
        <translation>耗时拆解</translation>
    </message>
    <message>
        <source>%1 groups</source>
        <translation>%1 个通信域</translation>
    </message>
    <message>
        <source>Compute</source>
        <translation>计算</translation>
    </message>
    <message>
        <source>Main thread</source>
        <translation>主线程</translation>
    </message>
    <message>
        <source>Anchor: end of %1</source>
        <translation>锚点：%1 的结束</translation>
    </message>
    <message>
        <source>Anchor: start of %1</source>
        <translation>锚点：%1 的开始</translation>
    </message>
    <message>
        <source>%1 to %2</source>
        <translation>%1 至 %2</translation>
    </message>
    <message>
        <source>Recolour</source>
        <translation>更改颜色</translation>
    </message>
    <message>
        <source>and %1 more</source>
        <translation>及另外 %1 个</translation>
    </message>
    <message>
        <source>Folded. Click to see every lane.</source>
        <translation>已折叠。单击可查看所有泳道。</translation>
    </message>
    <message>
        <source>Here from %1 to %2</source>
        <translation>此处取值 %1 至 %2</translation>
    </message>
    <message>
        <source>Double-click to edit.</source>
        <translation>双击可编辑。</translation>
    </message>
    <message>
        <source>One of %1 slices in %2</source>
        <translation>%2 内的 %1 个切片之一</translation>
    </message>
    <message>
        <source>Zoom in to tell the slices apart.</source>
        <translation>放大以区分各切片。</translation>
    </message>
    <message>
        <source>At %1</source>
        <translation>位于 %1</translation>
    </message>
    <message>
        <source>%1, from %2</source>
        <translation>%1，始于 %2</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a regular expression: %2</source>
        <translation>“%1”不是有效的正则表达式：%2</translation>
    </message>
    <message>
        <source>Resize Lane</source>
        <translation>调整泳道高度</translation>
    </message>
    <message>
        <source>Move Lane</source>
        <translation>移动泳道</translation>
    </message>
    <message>
        <source>Hide Lane</source>
        <translation>隐藏泳道</translation>
    </message>
    <message>
        <source>Show All Lanes</source>
        <translation>显示所有泳道</translation>
    </message>
    <message>
        <source>Treat the kernels of this name as collectives. May be repeated.</source>
        <translation>将此名称的 Kernel 视为集合通信。可重复指定。</translation>
    </message>
    <message>
        <source>Treat the kernels of this name as computing. May be repeated.</source>
        <translation>将此名称的 Kernel 视为计算。可重复指定。</translation>
    </message>
    <message>
        <source>Take the ranges of this name as the steps.</source>
        <translation>将此名称的区间作为迭代。</translation>
    </message>
    <message>
        <source>Unpacking: %1% of %2</source>
        <translation>正在解包：%1%，共 %2</translation>
    </message>
    <message>
        <source>Only this step, with the device work that it launched.</source>
        <translation>仅显示此迭代及其下发的 Device 任务。</translation>
    </message>
    <message>
        <source>Draw the critical path of the steps in the figure, and dim the rest.</source>
        <translation>绘制图中各迭代的关键路径，并淡化其余部分。</translation>
    </message>
    <message>
        <source>List the findings below the figure.</source>
        <translation>在图片下方列出分析结果。</translation>
    </message>
    <message>
        <source>Drop the saved rules. Those that are given to this command are saved.</source>
        <translation>丢弃已保存的规则。此命令中指定的规则会被保存。</translation>
    </message>
    <message>
        <source>Shorter rows that are left out: %1. --csv prints every segment.</source>
        <translation>已省略的较短行：%1。--csv 会输出每一段。</translation>
    </message>
    <message>
        <source>Follow each step&apos;s critical path across the ranks</source>
        <translation>跨 Rank 追踪每个迭代的关键路径</translation>
    </message>
    <message>
        <source>Predict the step time after a change</source>
        <translation>预测更改后的迭代耗时</translation>
    </message>
    <message>
        <source>Multiply the time of every transfer. 0.5 is twice the bandwidth.</source>
        <translation>将每次传输的耗时乘以一个系数。0.5 相当于带宽加倍。</translation>
    </message>
    <message>
        <source>Let these ranks do no more work than their peers.</source>
        <translation>使这些 Rank 的工作量不超过同类 Rank。</translation>
    </message>
    <message>
        <source>Only --prune takes paths. To remove a workspace, give its folder with --remove.</source>
        <translation>只有 --prune 接受路径。要移除工作区，请用 --remove 指定其文件夹。</translation>
    </message>
    <message>
        <source>List the workspaces with their sizes, prune them, or remove one.</source>
        <translation>列出工作区及其大小、清理工作区，或移除某个工作区。</translation>
    </message>
    <message>
        <source>Missing ranks: %1.</source>
        <translation>缺失的 Rank：%1。</translation>
    </message>
    <message>
        <source>Sources that could not be read: %1.</source>
        <translation>无法读取的来源：%1。</translation>
    </message>
    <message>
        <source>Ranks that share no collective with another: %1.</source>
        <translation>与其他 Rank 没有共同集合通信的 Rank：%1。</translation>
    </message>
    <message>
        <source>%1 Another %2 ranks are late too.</source>
        <translation>%1另有 %2 个 Rank 也晚到。</translation>
    </message>
    <message>
        <source>%1 Rank %2 is late too.</source>
        <translation>%1Rank %2 也晚到。</translation>
    </message>
    <message>
        <source>%1 Ranks %2 are late too.</source>
        <translation>%1Rank %2 也晚到。</translation>
    </message>
    <message>
        <source>Whether a rank kept the others waiting cannot be known. %1</source>
        <translation>无法得知是否有 Rank 使其他 Rank 等待。%1</translation>
    </message>
    <message>
        <source>Whether a rank kept the others waiting cannot be known, since part of the job is left out. None of the ranks that could be compared did.</source>
        <translation>由于作业有一部分未纳入分析，无法得知是否有 Rank 使其他 Rank 等待。可比较的 Rank 均未造成等待。</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>迭代数</translation>
    </message>
    <message>
        <source>This rank was kept from an earlier import, while the profile has changed since. It may belong to another run than the others. Open the profile itself to see what it holds now.</source>
        <translation>此 Rank 保留自较早的一次导入，而性能数据此后已有变化。它可能与其他 Rank 不属于同一次运行。请直接打开性能数据以查看其当前内容。</translation>
    </message>
    <message>
        <source>This is a pipe, a device or a link that leads nowhere, and was left out. Save the trace as a file.</source>
        <translation>这是管道、设备或失效的链接，已被略过。请将 Trace 保存为文件。</translation>
    </message>
    <message>
        <source>The archive is cut or damaged ({detail}). What could be unpacked was read, so ranks may be missing. Copy it again if you can.</source>
        <translation>压缩包不完整或已损坏（{detail}）。已读取能解包的部分，因此可能缺少 Rank。如有可能，请重新复制。</translation>
    </message>
    <message>
        <source>Members that are encrypted: {count}. They were left out. Unpack the archive with its password, and open the folder.</source>
        <translation>已加密的成员：{count}。它们已被略过。请用密码解包，然后打开文件夹。</translation>
    </message>
    <message>
        <source>This is an archive inside an archive, and was left out. Unpack the outer one, and open the folder.</source>
        <translation>这是嵌套在压缩包中的压缩包，已被略过。请先解开外层压缩包，然后打开文件夹。</translation>
    </message>
    <message>
        <source>This archive holds no timeline and was skipped.</source>
        <translation>此压缩包不含时间线，已跳过。</translation>
    </message>
    <message>
        <source>The host goes on launching, but the device&apos;s records stop ({detail}). The profiler&apos;s buffer was probably full, so the device only seems idle from there. Record fewer steps, or enlarge the buffer.</source>
        <translation>Host 仍在下发任务，但 Device 的记录已中止（{detail}）。Profiler 的缓冲区可能已满，因此 Device 此后只是看似空闲。请减少采集的迭代数，或增大缓冲区。</translation>
    </message>
    <message>
        <source>No range of this rank is named {detail}, so it keeps the steps that were recorded.</source>
        <translation>此 Rank 没有名为 {detail} 的区间，因此保留所记录的迭代。</translation>
    </message>
    <message>
        <source>Replicas that wrote the same rank numbers at the same time: {count}. Each is a capture of its own.</source>
        <translation>同时写入相同 Rank 编号的副本：{count}。每个副本各为一次采集。</translation>
    </message>
    <message>
        <source>Nothing tells which replica ranks {detail} belong to, so this capture may mix replicas and its waits may be wrong. Give each replica its own folder.</source>
        <translation>无法判断 Rank {detail} 属于哪个副本，因此此次采集可能混有多个副本，其等待时间可能有误。请为每个副本使用单独的文件夹。</translation>
    </message>
    <message>
        <source>A kernel that counts as computing seems to wait for other ranks, since its ends coincide while its starts vary: {detail}. To treat it as communication, right-click it or name it with --communication GLOB.</source>
        <translation>某个被算作计算的 Kernel 似乎在等待其他 Rank：它在各 Rank 上开始时间不同，却同时结束（{detail}）。要将其视为通信，请右键单击它，或用 --communication GLOB 指定。</translation>
    </message>
    <message>
        <source>A clock jumped during the recording ({detail}). Automatic alignment follows it, but a slice that spans a jump has a false recorded length, and slices near one may be misplaced. Let the time service slew the clock instead.</source>
        <translation>采集期间时钟发生了跳变（{detail}）。自动对齐会跟随跳变，但跨越跳变的切片所记录的时长不正确，跳变附近的切片也可能错位。请让时间服务改为平滑调整时钟。</translation>
    </message>
    <message>
        <source>Yes</source>
        <translation>是</translation>
    </message>
    <message>
        <source>No</source>
        <translation>否</translation>
    </message>
    <message>
        <source>It was added or changed after the alignment was made</source>
        <translation>它是在对齐之后添加或更改的</translation>
    </message>
    <message>
        <source>%1, except rank %2</source>
        <translation>%1，Rank %2 除外</translation>
    </message>
    <message>
        <source>%1, except ranks %2</source>
        <translation>%1，Rank %2 除外</translation>
    </message>
    <message>
        <source>by %1, about %2 after the start; ranks: %3</source>
        <translation>跳变 %1，约在开始后 %2；Rank：%3</translation>
    </message>
    <message>
        <source>The saved alignment was made for other data and is not used.</source>
        <translation>已保存的对齐是针对其他数据的，未予使用。</translation>
    </message>
    <message>
        <source>These ranks were added or changed after the alignment was saved, and keep their recorded clocks until you align again: %1.</source>
        <translation>这些 Rank 是在保存对齐之后添加或更改的，重新对齐之前将保留原始时钟：%1。</translation>
    </message>
    <message>
        <source>Host work</source>
        <translation>Host 侧工作</translation>
    </message>
    <message>
        <source>Copying</source>
        <translation>拷贝</translation>
    </message>
    <message>
        <source>Waiting for an absent rank</source>
        <translation>等待缺失的 Rank</translation>
    </message>
    <message>
        <source>Launch latency</source>
        <translation>下发延迟</translation>
    </message>
    <message>
        <source>Gap on the device</source>
        <translation>Device 上的空隙</translation>
    </message>
    <message>
        <source>Not recorded</source>
        <translation>未记录</translation>
    </message>
    <message>
        <source>Two steps of this job hold more than %1 slices, which is too many to follow. Name shorter steps with --step-range, or open fewer ranks.</source>
        <translation>此作业的两个迭代包含的切片超过 %1 个，多到无法追踪。请用 --step-range 指定更短的迭代，或减少打开的 Rank。</translation>
    </message>
    <message>
        <source>Range</source>
        <translation>区间</translation>
    </message>
    <message>
        <source>Operator or kernel</source>
        <translation>算子或 Kernel</translation>
    </message>
    <message>
        <source>It had to be launched</source>
        <translation>需要先下发</translation>
    </message>
    <message>
        <source>It waited for this stream</source>
        <translation>在等待此 Stream</translation>
    </message>
    <message>
        <source>It waited for the device</source>
        <translation>在等待 Device</translation>
    </message>
    <message>
        <source>It waited for this thread</source>
        <translation>在等待此线程</translation>
    </message>
    <message>
        <source>This rank arrived last</source>
        <translation>此 Rank 最晚到达</translation>
    </message>
    <message>
        <source>It waited for this rank&apos;s message</source>
        <translation>在等待此 Rank 的消息</translation>
    </message>
    <message>
        <source>It came next</source>
        <translation>按顺序在其之后</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>From the start</source>
        <translation>距开始</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>Time a step</source>
        <translation>每迭代耗时</translation>
    </message>
    <message>
        <source>On the critical path</source>
        <translation>位于关键路径上</translation>
    </message>
    <message>
        <source>No work was recorded, so there is no critical path.</source>
        <translation>未记录到任何工作，因此没有关键路径。</translation>
    </message>
    <message>
        <source>The critical path of step %1 takes %2</source>
        <translation>迭代 %1 的关键路径耗时 %2</translation>
    </message>
    <message>
        <source>The critical path takes %1 in the mean of %2 steps</source>
        <translation>关键路径在 %2 个迭代中平均耗时 %1</translation>
    </message>
    <message>
        <source>%1, all on rank %2.</source>
        <translation>%1，全部位于 Rank %2 上。</translation>
    </message>
    <message>
        <source>%1, and passes through ranks %2.</source>
        <translation>%1，经过 Rank %2。</translation>
    </message>
    <message>
        <source>Why the row above, or the slice, could not start before this had ended</source>
        <translation>上一行（或该切片）为何必须等此行结束后才能开始</translation>
    </message>
    <message>
        <source>Mostly in</source>
        <translation>主要在</translation>
    </message>
    <message>
        <source>Its time</source>
        <translation>其耗时</translation>
    </message>
    <message>
        <source>No work within the steps is named %1. A glob must fit the whole name; * stands for any text.</source>
        <translation>迭代中没有名为 %1 的工作。通配模式必须匹配完整名称；* 代表任意文本。</translation>
    </message>
    <message>
        <source> on rank %1</source>
        <translation>（Rank %1）</translation>
    </message>
    <message>
        <source> on ranks %1</source>
        <translation>（Rank %1）</translation>
    </message>
    <message>
        <source>Rank %1 like its peers</source>
        <translation>Rank %1 与同类 Rank 一致</translation>
    </message>
    <message>
        <source>Ranks %1 like their peers</source>
        <translation>Rank %1 与同类 Rank 一致</translation>
    </message>
    <message>
        <source>All transfers</source>
        <translation>所有传输</translation>
    </message>
    <message>
        <source>The transfers of %1</source>
        <translation>%1 的传输</translation>
    </message>
    <message>
        <source>%1%2 removed</source>
        <translation>移除 %1%2</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a factor from 0 to %2, such as 0.5.</source>
        <translation>“%1”不是 0 到 %2 之间的系数（例如 0.5）。</translation>
    </message>
    <message>
        <source>--scale takes GLOB=FACTOR or GLOB=FACTOR@RANKS, as in &apos;load_batch=0.5@3&apos;, not &quot;%1&quot;.</source>
        <translation>--scale 接受 GLOB=FACTOR 或 GLOB=FACTOR@RANKS，例如 &apos;load_batch=0.5@3&apos;，而不是“%1”。</translation>
    </message>
    <message>
        <source>Not all ranks are tied together by matched collectives, so a change on one does not reach the others.</source>
        <translation>并非所有 Rank 都通过已匹配的集合通信相连，因此某个 Rank 上的更改不会传递到其他 Rank。</translation>
    </message>
    <message>
        <source>Recorded</source>
        <translation>实测</translation>
    </message>
    <message>
        <source>Predicted</source>
        <translation>预测</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>变化</translation>
    </message>
    <message>
        <source>The step would go from %1 to %2 (%3).</source>
        <translation>迭代耗时将从 %1 变为 %2（%3）。</translation>
    </message>
    <message>
        <source>The recording would go from %1 to %2 (%3).</source>
        <translation>采集时长将从 %1 变为 %2（%3）。</translation>
    </message>
    <message>
        <source>Step marker</source>
        <translation>迭代标记</translation>
    </message>
    <message>
        <source>Named range</source>
        <translation>命名区间</translation>
    </message>
    <message>
        <source>Host operator</source>
        <translation>Host 算子</translation>
    </message>
    <message>
        <source>Runtime call</source>
        <translation>运行时调用</translation>
    </message>
    <message>
        <source>Computing kernel</source>
        <translation>计算 Kernel</translation>
    </message>
    <message>
        <source>Memory copy or fill</source>
        <translation>内存拷贝或填充</translation>
    </message>
    <message>
        <source>Device task, not counted as work</source>
        <translation>Device 任务，不计为工作</translation>
    </message>
    <message>
        <source>Range over device work, not counted as work</source>
        <translation>覆盖 Device 工作的区间，不计为工作</translation>
    </message>
    <message>
        <source>Its end was not recorded, so its true duration is unknown</source>
        <translation>未记录其结束时间，因此实际耗时未知</translation>
    </message>
    <message>
        <source>Unfinished</source>
        <translation>未结束</translation>
    </message>
    <message>
        <source>Role</source>
        <translation>角色</translation>
    </message>
    <message>
        <source>%1 in rank %2</source>
        <translation>%1（Rank %2）</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>值</translation>
    </message>
    <message>
        <source>Value (%1)</source>
        <translation>值（%1）</translation>
    </message>
    <message>
        <source>Self</source>
        <translation>自身耗时</translation>
    </message>
    <message>
        <source>A click on a row goes to its longest slice</source>
        <translation>单击某行可跳转到其中最长的切片</translation>
    </message>
    <message>
        <source>Count</source>
        <translation>次数</translation>
    </message>
    <message>
        <source>Total</source>
        <translation>总耗时</translation>
    </message>
    <message>
        <source>Without the time of the slices inside</source>
        <translation>不含内部切片的耗时</translation>
    </message>
    <message>
        <source>Mean</source>
        <translation>平均值</translation>
    </message>
    <message>
        <source>Min</source>
        <translation>最小值</translation>
    </message>
    <message>
        <source>Max</source>
        <translation>最大值</translation>
    </message>
    <message>
        <source>The total on this rank</source>
        <translation>此 Rank 上的总耗时</translation>
    </message>
    <message>
        <source>Same op</source>
        <translation>同一算子</translation>
    </message>
    <message>
        <source>Difference</source>
        <translation>差值</translation>
    </message>
    <message>
        <source>Colour</source>
        <translation>颜色</translation>
    </message>
    <message>
        <source>Arrows that another viewer may drop or attach to a neighbouring slice: %1. The format cannot tie several arrows to slices that begin together.</source>
        <translation>其他查看器可能丢弃或连到相邻切片的连线：%1。该格式无法将多条连线绑定到同时开始的切片。</translation>
    </message>
    <message>
        <source>code between operators</source>
        <translation>算子之间的代码</translation>
    </message>
    <message>
        <source>The device&apos;s records of rank %1 stop early, so the steps after that cannot be judged.</source>
        <translation>Rank %1 的 Device 记录提前中止，因此无法判断其后的迭代。</translation>
    </message>
    <message>
        <source>Record fewer steps, or enlarge the profiler&apos;s buffer.</source>
        <translation>请减少采集的迭代数，或增大 Profiler 的缓冲区。</translation>
    </message>
    <message>
        <source>Record the devices&apos; activity, in a stretch in which the ranks communicate.</source>
        <translation>请在各 Rank 相互通信的时段内采集 Device 活动。</translation>
    </message>
    <message>
        <source>No collective could be matched on two ranks, so who waited for whom cannot be known.</source>
        <translation>没有集合通信能在两个 Rank 上匹配，因此无法得知谁在等谁。</translation>
    </message>
    <message>
        <source>Check that the files are of one run, and record the same steps on all ranks.</source>
        <translation>请检查这些文件是否来自同一次运行，并在所有 Rank 上采集相同的迭代。</translation>
    </message>
    <message>
        <source>Rank %1 is not on one clock with the others, so whether either waited for the other cannot be known.</source>
        <translation>Rank %1 与其他 Rank 不在同一时钟上，因此无法得知它们之间是否有等待。</translation>
    </message>
    <message>
        <source>Check that the files are of one run, and record steps in which these ranks communicate.</source>
        <translation>请检查这些文件是否来自同一次运行，并采集这些 Rank 相互通信的迭代。</translation>
    </message>
    <message>
        <source>Record the same steps on all ranks.</source>
        <translation>请在所有 Rank 上采集相同的迭代。</translation>
    </message>
    <message>
        <source>Add the missing profiles.</source>
        <translation>请添加缺失的性能数据。</translation>
    </message>
    <message>
        <source>For %1 of the step the device is idle although its next task is launched, or its launch was not recorded. The profile does not say why.</source>
        <translation>迭代中有 %1 的时间 Device 处于空闲，而其下一个任务已经下发，或其下发未被记录。性能数据未说明原因。</translation>
    </message>
    <message>
        <source>Record the host&apos;s activity too.</source>
        <translation>请同时采集 Host 侧活动。</translation>
    </message>
    <message>
        <source>Step %1 takes %2, unlike the others, and is left out of the findings. %3</source>
        <translation>迭代 %1 耗时 %2，与其他迭代不同，未计入分析结果。%3</translation>
    </message>
    <message>
        <source>Dependencies that led in a circle and were left out: %1. The times or links in the profile contradict each other there.</source>
        <translation>因形成环路而被略去的依赖：%1。性能数据中的时间或连线在这些位置相互矛盾。</translation>
    </message>
    <message>
        <source>Between operators</source>
        <translation>算子之间</translation>
    </message>
    <message>
        <source>Hang</source>
        <translation>卡死</translation>
    </message>
    <message>
        <source>Cannot tell</source>
        <translation>无法判断</translation>
    </message>
    <message>
        <source>Slow stage</source>
        <translation>慢流水线阶段</translation>
    </message>
    <message>
        <source>Moving straggler</source>
        <translation>不固定的慢卡</translation>
    </message>
    <message>
        <source>Absent rank</source>
        <translation>缺失的 Rank</translation>
    </message>
    <message>
        <source>Slow link</source>
        <translation>慢链路</translation>
    </message>
    <message>
        <source>Exposed communication</source>
        <translation>未掩盖通信</translation>
    </message>
    <message>
        <source>Pipeline bubble</source>
        <translation>流水线气泡</translation>
    </message>
    <message>
        <source>Synchronisation</source>
        <translation>同步</translation>
    </message>
    <message>
        <source>Launch-bound</source>
        <translation>下发瓶颈</translation>
    </message>
    <message>
        <source>A step takes %1</source>
        <translation>每个迭代耗时 %1</translation>
    </message>
    <message>
        <source>The recording takes %1</source>
        <translation>本次采集耗时 %1</translation>
    </message>
    <message>
        <source>%1 and is bound by the host.</source>
        <translation>%1，瓶颈在 Host 侧。</translation>
    </message>
    <message>
        <source>%1 and is bound by computing.</source>
        <translation>%1，瓶颈在计算。</translation>
    </message>
    <message>
        <source>%1 and is bound by communication.</source>
        <translation>%1，瓶颈在通信。</translation>
    </message>
    <message>
        <source>Finding</source>
        <translation>分析结果</translation>
    </message>
    <message>
        <source>Gain</source>
        <translation>收益</translation>
    </message>
    <message>
        <source>What was found</source>
        <translation>发现的问题</translation>
    </message>
    <message>
        <source>The usual remedy</source>
        <translation>常用解决办法</translation>
    </message>
    <message>
        <source>%1 Rank %2 never arrives: it is in %3.</source>
        <translation>%1Rank %2 始终未到达：它停在 %3 中。</translation>
    </message>
    <message>
        <source>%1 Rank %2 never arrives, and recorded nothing long meanwhile.</source>
        <translation>%1Rank %2 始终未到达，其间也未记录到耗时较长的活动。</translation>
    </message>
    <message>
        <source>%1 All loaded members arrived, so it is one of the ranks %2, which are not loaded.</source>
        <translation>%1已加载的成员均已到达，因此问题出在未加载的 Rank %2 之一。</translation>
    </message>
    <message>
        <source>See that rank&apos;s log and stack. If it is not stuck, it skipped a call that the others made.</source>
        <translation>请查看该 Rank 的日志和调用栈。如果它没有卡住，则是跳过了其他 Rank 执行的某次调用。</translation>
    </message>
    <message>
        <source>The job hangs: rank %1 has waited %2.</source>
        <translation>作业卡死：Rank %1 等待了 %2。</translation>
    </message>
    <message>
        <source>Compare the last calls of these ranks, and check the network.</source>
        <translation>请比较这些 Rank 最后的调用，并检查网络。</translation>
    </message>
    <message>
        <source>the step</source>
        <translation>迭代耗时</translation>
    </message>
    <message>
        <source>the recording</source>
        <translation>采集时长</translation>
    </message>
    <message>
        <source>%1; then rank %2 limits it.</source>
        <translation>%1；之后受 Rank %2 制约。</translation>
    </message>
    <message>
        <source>%1; then ranks %2 limit it.</source>
        <translation>%1；之后受 Rank %2 制约。</translation>
    </message>
    <message>
        <source> in %1</source>
        <translation>，问题出在 %1</translation>
    </message>
    <message>
        <source>, most of all in %1</source>
        <translation>，尤其是 %1</translation>
    </message>
    <message>
        <source>The stage on rank %1 has more to do than the others%2.</source>
        <translation>Rank %1 上的流水线阶段比其他阶段工作量更大%2。</translation>
    </message>
    <message>
        <source>The stage on ranks %1 has more to do than the others%2.</source>
        <translation>Rank %1 上的流水线阶段比其他阶段工作量更大%2。</translation>
    </message>
    <message>
        <source>Rank %1 computes longer than its peers%2.</source>
        <translation>Rank %1 的计算耗时比同类 Rank 长%2。</translation>
    </message>
    <message>
        <source>Ranks %1 compute longer than their peers%2.</source>
        <translation>Rank %1 的计算耗时比同类 Rank 长%2。</translation>
    </message>
    <message>
        <source>Rank %1 is late%2.</source>
        <translation>Rank %1 晚到%2。</translation>
    </message>
    <message>
        <source>Ranks %1 are late%2.</source>
        <translation>Rank %1 晚到%2。</translation>
    </message>
    <message>
        <source>See what this host does there that the others do not: its data, its storage, or what shares its cores.</source>
        <translation>请查看此主机在该处与其他主机有何不同：数据、存储，或与其争用 CPU 核的进程。</translation>
    </message>
    <message>
        <source>steps %1</source>
        <translation>迭代 %1</translation>
    </message>
    <message>
        <source>The device waits while the host is in %1.</source>
        <translation>Host 执行 %1 时，Device 在等待。</translation>
    </message>
    <message>
        <source>Record Python stacks, or put a range around the code there, to see what it is.</source>
        <translation>请采集 Python 调用栈，或为该处代码添加区间，以查明具体内容。</translation>
    </message>
    <message>
        <source>Do it on another thread or in another process, ahead of time, or less often.</source>
        <translation>请改在其他线程或进程中执行、提前执行，或降低执行频率。</translation>
    </message>
    <message>
        <source>The host waits for the device in %1, and so cannot launch ahead.</source>
        <translation>Host 在 %1 中等待 Device，因此无法提前下发。</translation>
    </message>
    <message>
        <source>Keep the value on the device and read it later, and copy from pinned memory without blocking.</source>
        <translation>请将该值留在 Device 上稍后再读取，并从锁页内存进行非阻塞拷贝。</translation>
    </message>
    <message>
        <source>The loaded ranks wait for rank %1, which is not loaded.</source>
        <translation>已加载的 Rank 在等待未加载的 Rank %1。</translation>
    </message>
    <message>
        <source>The loaded ranks wait for ranks %1, which are not loaded.</source>
        <translation>已加载的 Rank 在等待未加载的 Rank %1。</translation>
    </message>
    <message>
        <source>The loaded ranks wait for one of the ranks %1, which are not loaded.</source>
        <translation>已加载的 Rank 在等待未加载的 Rank %1 之一。</translation>
    </message>
    <message>
        <source>Add the missing profiles to see what kept them.</source>
        <translation>请添加缺失的性能数据，以查看它们因何延误。</translation>
    </message>
    <message>
        <source>Check the links and network cards of these ranks, and whether they lie on different hosts where the others do not.</source>
        <translation>请检查这些 Rank 的链路和网卡，以及是否只有它们跨主机通信。</translation>
    </message>
    <message>
        <source>The %1 stages wait for each other while the pipeline fills and drains.</source>
        <translation>流水线填充和排空期间，%1 个阶段互相等待。</translation>
    </message>
    <message>
        <source>its format is unknown to this Rankline</source>
        <translation>此版本的 Rankline 无法识别其格式</translation>
    </message>
    <message>
        <source>after %1 of %2</source>
        <translation>止于 %1 处，总时长 %2</translation>
    </message>
    <message>
        <source>its data is cut or damaged</source>
        <translation>其数据不完整或已损坏</translation>
    </message>
    <message>
        <source>its zstd window is larger than that of --long=%1</source>
        <translation>其 zstd 窗口大于 --long=%1 的窗口</translation>
    </message>
    <message>
        <source>there is not enough memory for its zstd window; compress it without --long</source>
        <translation>内存不足以容纳其 zstd 窗口；压缩时请勿使用 --long</translation>
    </message>
    <message>
        <source>line %1 of %2 has a quote that is never closed</source>
        <translation>%2 的第 %1 行有未闭合的引号</translation>
    </message>
    <message>
        <source>its first line names no column %1</source>
        <translation>其首行没有名为 %1 的列</translation>
    </message>
    <message>
        <source>none has a counterpart</source>
        <translation>均没有对应项</translation>
    </message>
    <message>
        <source>in group %1</source>
        <translation>在通信域 %1 中</translation>
    </message>
    <message>
        <source>Severity</source>
        <translation>级别</translation>
    </message>
    <message>
        <source>Code</source>
        <translation>代码</translation>
    </message>
    <message>
        <source>File</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Message</source>
        <translation>消息</translation>
    </message>
    <message>
        <source>When the first member arrived</source>
        <translation>第一个成员到达的时间</translation>
    </message>
    <message>
        <source>Ranks</source>
        <translation>Rank 数</translation>
    </message>
    <message>
        <source>How many ranks recorded it</source>
        <translation>记录了它的 Rank 数</translation>
    </message>
    <message>
        <source>Elements</source>
        <translation>元素数</translation>
    </message>
    <message>
        <source>Longest wait</source>
        <translation>最长等待</translation>
    </message>
    <message>
        <source>From the last arrival to the end, on the median rank</source>
        <translation>从最后一个成员到达至结束的时间，取各 Rank 的中位数</translation>
    </message>
    <message>
        <source>Last rank</source>
        <translation>最晚 Rank</translation>
    </message>
    <message>
        <source>The rank that arrived last</source>
        <translation>最后到达的 Rank</translation>
    </message>
    <message>
        <source>Late by</source>
        <translation>晚到时长</translation>
    </message>
    <message>
        <source>How long after all the others it arrived</source>
        <translation>它比其他所有 Rank 晚到多久</translation>
    </message>
    <message>
        <source>How many ranks recorded this op</source>
        <translation>记录了此算子的 Rank 数</translation>
    </message>
    <message>
        <source>Ranks were added or changed after the alignment was saved, so the clocks were fitted again.</source>
        <translation>保存对齐之后有 Rank 被添加或更改，因此已重新拟合时钟。</translation>
    </message>
    <message>
        <source>it has more than %1 members</source>
        <translation>其成员超过 %1 个</translation>
    </message>
    <message>
        <source>there is no room for %1</source>
        <translation>没有足够空间容纳 %1</translation>
    </message>
    <message>
        <source>it unpacks to more than %1</source>
        <translation>解包后超过 %1</translation>
    </message>
    <message>
        <source>Cannot unpack %1 in the workspace: %2. Check its free space and permissions, or choose another workspace with -w.</source>
        <translation>无法在工作区中解包 %1：%2。请检查可用空间和权限，或用 -w 选择其他工作区。</translation>
    </message>
    <message>
        <source>The workspace belongs to another profile (%1). Choose another folder, or remove it first.</source>
        <translation>该工作区属于其他性能数据（%1）。请选择其他文件夹，或先将其移除。</translation>
    </message>
    <message>
        <source>%1 lies in an archive, which opens only as a whole. Open %2.</source>
        <translation>%1 位于压缩包中，而压缩包只能整体打开。请打开 %2。</translation>
    </message>
    <message>
        <source>%1 is a pipe or a device. A trace is read more than once, so save it as a file first.</source>
        <translation>%1 是管道或设备。Trace 需要多次读取，请先将其保存为文件。</translation>
    </message>
    <message>
        <source>The figure holds %1 steps, and a critical path is drawn for at most %2. Choose a step or a shorter time.</source>
        <translation>图中包含 %1 个迭代，而关键路径最多绘制 %2 个。请选择一个迭代或更短的时间。</translation>
    </message>
    <message>
        <source>No step&apos;s work lies in the time of the figure, so it has no critical path.</source>
        <translation>图片的时间范围内没有任何迭代的工作，因此没有关键路径。</translation>
    </message>
    <message>
        <source>The critical path also passes through ranks that are not shown: %1.</source>
        <translation>关键路径还经过未显示的 Rank：%1。</translation>
    </message>
    <message>
        <source>%1. %2: %3</source>
        <translation>%1. %2：%3</translation>
    </message>
    <message>
        <source>Critical path; the rest is dimmed</source>
        <translation>关键路径；其余部分已淡化</translation>
    </message>
    <message>
        <source>Step %1, a typical one</source>
        <translation>迭代 %1（典型迭代）</translation>
    </message>
    <message>
        <source>The critical path</source>
        <translation>关键路径</translation>
    </message>
    <message>
        <source>By operator</source>
        <translation>按算子</translation>
    </message>
    <message>
        <source>By rank</source>
        <translation>按 Rank</translation>
    </message>
    <message>
        <source>Why ranks were late</source>
        <translation>Rank 晚到的原因</translation>
    </message>
    <message>
        <source>What took longer than on a typical rank. Causes can contain each other, so their shares need not add up.</source>
        <translation>比典型 Rank 耗时更长的部分。各原因可能相互包含，因此占比不可直接相加。</translation>
    </message>
    <message>
        <source>Unfinished: its end was not recorded.</source>
        <translation>未结束：未记录其结束时间。</translation>
    </message>
    <message>
        <source>What If</source>
        <translation>假设分析</translation>
    </message>
    <message>
        <source>How many times as fast? Below 1 it is slower.</source>
        <translation>速度变为几倍？小于 1 表示变慢。</translation>
    </message>
    <message>
        <source>No device work was recorded ({detail}). If you expected kernels, enable the NPU or CUDA activity and record steps that run the model.</source>
        <translation>未记录 Device 任务（{detail}）。如果应当有 Kernel，请启用 NPU 或 CUDA 活动，并采集实际运行模型的迭代。</translation>
    </message>
    <message>
        <source>No collectives were recorded ({detail}), so this rank cannot be aligned automatically. If the job has several ranks, record a stretch in which they communicate.</source>
        <translation>未记录到集合通信（{detail}），因此无法自动对齐此 Rank。如果作业有多个 Rank，请采集一段它们相互通信的时间。</translation>
    </message>
    <message>
        <source>(outside any range)</source>
        <translation>（不在任何区间内）</translation>
    </message>
    <message>
        <source>(code between operators)</source>
        <translation>（算子之间的代码）</translation>
    </message>
    <message>
        <source>no step is marked</source>
        <translation>未标记迭代</translation>
    </message>
    <message>
        <source>in step %1</source>
        <translation>在迭代 %1 中</translation>
    </message>
    <message>
        <source>in steps %1</source>
        <translation>在迭代 %1 中</translation>
    </message>
    <message>
        <source>It waited for a rank that is not loaded</source>
        <translation>在等待未加载的 Rank</translation>
    </message>
    <message>
        <source>%1%2, %3 times as fast</source>
        <translation>%1%2，速度变为 %3 倍</translation>
    </message>
    <message>
        <source>%1%2, %3 times as long</source>
        <translation>%1%2，耗时变为 %3 倍</translation>
    </message>
    <message>
        <source>Ranks that are not loaded (%1) may limit the step, so the gain can be smaller.</source>
        <translation>未加载的 Rank（%1）可能制约迭代，因此实际收益可能更小。</translation>
    </message>
    <message>
        <source>The recording stops early in step %1, which is left out of the findings.</source>
        <translation>采集在迭代 %1 中提前结束，该迭代未计入分析结果。</translation>
    </message>
    <message>
        <source>The job hangs: ranks %1 have waited %2.</source>
        <translation>作业卡死：Rank %1 等待了 %2。</translation>
    </message>
    <message>
        <source>--fail-above takes a percentage with its sign, such as 3%, not &quot;%1&quot;.</source>
        <translation>--fail-above 需要带百分号的百分比，例如 3%，而不是“%1”。</translation>
    </message>
    <message>
        <source>Name two profiles, the base and the new one. Put several files of one into a folder.</source>
        <translation>请指定两份性能数据：基线和新运行。同一份数据的多个文件请放入一个文件夹。</translation>
    </message>
    <message>
        <source>Name a second profile, or two steps, ranks or captures of this one, as with --base-step 2 --new-step 5.</source>
        <translation>请指定第二份性能数据，或本数据的两个迭代、Rank 或采集，例如 --base-step 2 --new-step 5。</translation>
    </message>
    <message>
        <source>The step is %1% slower, and the limit is %2%.</source>
        <translation>迭代变慢了 %1%，而上限是 %2%。</translation>
    </message>
    <message>
        <source>Print this many rows as text. The default is %1.</source>
        <translation>以文本形式输出这么多行。默认为 %1。</translation>
    </message>
    <message>
        <source>Only these ranks, such as 0,4-7.</source>
        <translation>仅限这些 Rank，例如 0,4-7。</translation>
    </message>
    <message>
        <source>The same for the base alone.</source>
        <translation>同上，但仅用于基线。</translation>
    </message>
    <message>
        <source>The same for the new run alone.</source>
        <translation>同上，但仅用于新运行。</translation>
    </message>
    <message>
        <source>Only these steps, such as 3 or 3-5.</source>
        <translation>仅限这些迭代，例如 3 或 3-5。</translation>
    </message>
    <message>
        <source>--capture for the base alone.</source>
        <translation>仅用于基线的 --capture。</translation>
    </message>
    <message>
        <source>--capture for the new run alone.</source>
        <translation>仅用于新运行的 --capture。</translation>
    </message>
    <message>
        <source>Keep the base&apos;s workspace in this folder; -w is the new run&apos;s.</source>
        <translation>将基线的工作区保存在此文件夹；-w 用于新运行。</translation>
    </message>
    <message>
        <source>Say what changed between two runs, steps or ranks, and what it did to the step</source>
        <translation>说明两次运行、两个迭代或两个 Rank 之间的变化及其对迭代的影响</translation>
    </message>
    <message>
        <source>Name the op to line up on with --anchor NAME.</source>
        <translation>请用 --anchor NAME 指定用于对齐的算子。</translation>
    </message>
    <message>
        <source>--line-up-step takes a step, or the base&apos;s and the new run&apos;s as in 3,5, not &quot;%1&quot;.</source>
        <translation>--line-up-step 需要一个迭代，或基线与新运行各一个（如 3,5），而不是“%1”。</translation>
    </message>
    <message>
        <source>Draw both runs in one timeline as .png, .svg or .pdf, or write the whole comparison as .html.</source>
        <translation>将两次运行绘制在同一条时间线上并保存为 .png、.svg 或 .pdf，或将完整对比写为 .html。</translation>
    </message>
    <message>
        <source>Draw this step of the new run, or these of the base and the new run.</source>
        <translation>绘制新运行的此迭代，或基线与新运行的这两个迭代。</translation>
    </message>
    <message>
        <source>Draw these ranks, each beside its partner. All are still compared.</source>
        <translation>绘制这些 Rank，各自与其对应者并排。所有 Rank 仍参与对比。</translation>
    </message>
    <message>
        <source>Colour slices as usual, or by how their time per step changed.</source>
        <translation>按常规方式，或按每个迭代耗时的变化为切片着色。</translation>
    </message>
    <message>
        <source>The width of the figure (default 1600, or 1100 in a page).</source>
        <translation>图片的宽度（默认 1600，页面中为 1100）。</translation>
    </message>
    <message>
        <source>The title (default: both names).</source>
        <translation>标题（默认为双方的名称）。</translation>
    </message>
    <message>
        <source>--%1 is for a figure. Name its file with -o.</source>
        <translation>--%1 用于图片。请用 -o 指定文件。</translation>
    </message>
    <message>
        <source>Give -o a file that ends in .png, .svg, .pdf or .html</source>
        <translation>请为 -o 指定以 .png、.svg、.pdf 或 .html 结尾的文件</translation>
    </message>
    <message>
        <source>--%1 takes a number above 0.</source>
        <translation>--%1 需要大于 0 的数。</translation>
    </message>
    <message>
        <source>Sum up steps, operators, communication, memory or idle time</source>
        <translation>汇总迭代、算子、通信、内存或空闲时间</translation>
    </message>
    <message>
        <source>One of %1.</source>
        <translation>以下之一：%1。</translation>
    </message>
    <message>
        <source>Group the rows by these.</source>
        <translation>按这些键对行分组。</translation>
    </message>
    <message>
        <source>Rows that are left out: %1. --rows, --csv and --json print more.</source>
        <translation>省略的行数：%1。用 --rows、--csv 或 --json 可输出更多。</translation>
    </message>
    <message>
        <source>Operators</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>Stacks</source>
        <translation>调用栈</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>内存</translation>
    </message>
    <message>
        <source>Idle</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>对比</translation>
    </message>
    <message>
        <source>A flight recorder&apos;s dump says when each call was enqueued and whether it finished, but not when it ran. A call is drawn until the next one, or until it was seen to have finished. Record a profile to measure times.</source>
        <translation>Flight Recorder 的转储只记录每次调用何时入队、是否完成，不记录何时执行。每次调用绘制到下一次调用为止，或到发现其已完成为止。如需测量耗时，请采集性能数据。</translation>
    </message>
    <message>
        <source>Graph launches that were traced as a whole: {count}. The kernels and collectives inside them are hidden, and all their time counts as computing. Record with --cuda-graph-trace=node to see them.</source>
        <translation>整体追踪的 Graph 下发：{count}。其内部的 Kernel 和集合通信不可见，全部时间都计为计算。使用 --cuda-graph-trace=node 采集即可看到它们。</translation>
    </message>
    <message>
        <source>This export lacks the sizes and communicators of its collectives, so bandwidth is unknown. Export it again: {detail}</source>
        <translation>此导出缺少集合通信的大小和通信域，因此带宽未知。请重新导出：{detail}</translation>
    </message>
    <message>
        <source>The profiler reported trouble, so events may be missing: {detail}</source>
        <translation>Profiler 报告了问题，因此可能缺少事件：{detail}</translation>
    </message>
    <message>
        <source>Part of the file is damaged and was left out ({detail}). All that is whole was kept. Copy or export it again if you can.</source>
        <translation>文件的一部分已损坏并被排除（{detail}）。完整的部分均已保留。如有可能，请重新复制或导出。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a list of numbers such as 0,2-5</source>
        <translation>“%1”不是 0,2-5 这样的数字列表</translation>
    </message>
    <message>
        <source>Call</source>
        <translation>调用</translation>
    </message>
    <message>
        <source>With all below the call</source>
        <translation>含该调用之下的全部</translation>
    </message>
    <message>
        <source>Waits longer</source>
        <translation>等待变长</translation>
    </message>
    <message>
        <source>Waits less</source>
        <translation>等待变短</translation>
    </message>
    <message>
        <source>Grew on the device</source>
        <translation>设备上增加</translation>
    </message>
    <message>
        <source>Shrank on the device</source>
        <translation>设备上减少</translation>
    </message>
    <message>
        <source>%1, hidden</source>
        <translation>%1，被掩盖</translation>
    </message>
    <message>
        <source>%1, partly hidden</source>
        <translation>%1，部分被掩盖</translation>
    </message>
    <message>
        <source>%1 (noise unknown)</source>
        <translation>%1（噪声未知）</translation>
    </message>
    <message>
        <source>Grew</source>
        <translation>增加</translation>
    </message>
    <message>
        <source>Shrank</source>
        <translation>减少</translation>
    </message>
    <message>
        <source>Appeared</source>
        <translation>新出现</translation>
    </message>
    <message>
        <source>Vanished</source>
        <translation>消失</translation>
    </message>
    <message>
        <source>No clear change</source>
        <translation>无明显变化</translation>
    </message>
    <message>
        <source>In a step on a rank, in the mean</source>
        <translation>每个 Rank 每个迭代的平均值</translation>
    </message>
    <message>
        <source>Base calls</source>
        <translation>基线调用次数</translation>
    </message>
    <message>
        <source>New calls</source>
        <translation>新调用次数</translation>
    </message>
    <message>
        <source>Base</source>
        <translation>基线</translation>
    </message>
    <message>
        <source>New</source>
        <translation>新运行</translation>
    </message>
    <message>
        <source>Relative</source>
        <translation>相对变化</translation>
    </message>
    <message>
        <source>The change as a share of the base</source>
        <translation>变化占基线的比例</translation>
    </message>
    <message>
        <source>Most on ranks</source>
        <translation>主要在 Rank</translation>
    </message>
    <message>
        <source>Those that changed far more than the others</source>
        <translation>变化远大于其他 Rank 的那些 Rank</translation>
    </message>
    <message>
        <source>Change there</source>
        <translation>该处的变化</translation>
    </message>
    <message>
        <source>On the rank that changed most</source>
        <translation>在变化最大的 Rank 上</translation>
    </message>
    <message>
        <source>Of the kernels and copies that it launched</source>
        <translation>其下发的 Kernel 和拷贝的耗时</translation>
    </message>
    <message>
        <source>Base device</source>
        <translation>基线设备耗时</translation>
    </message>
    <message>
        <source>Device change</source>
        <translation>设备耗时变化</translation>
    </message>
    <message>
        <source>Input shapes</source>
        <translation>输入 Shape</translation>
    </message>
    <message>
        <source>Host time, with all inside it and with its waiting for the device or for other ranks</source>
        <translation>Host 耗时，含其内部的全部调用以及等待设备或其他 Rank 的时间</translation>
    </message>
    <message>
        <source>Operator</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>Device time</source>
        <translation>设备耗时</translation>
    </message>
    <message>
        <source>Ranges</source>
        <translation>区间</translation>
    </message>
    <message>
        <source>No ranges were recorded. Name the parts of a step in your code, and profile again.</source>
        <translation>没有记录区间。请在代码中为迭代的各部分命名，然后重新采集。</translation>
    </message>
    <message>
        <source>No host operators were recorded. Profile with CPU activity and shapes switched on.</source>
        <translation>没有记录 Host 算子。请开启 CPU 活动和 Shape 后采集。</translation>
    </message>
    <message>
        <source>Kernels</source>
        <translation>Kernel</translation>
    </message>
    <message>
        <source>No kernels were recorded. Profile with device activity switched on.</source>
        <translation>没有记录 Kernel。请开启设备活动后采集。</translation>
    </message>
    <message>
        <source>No collectives were recorded. Record steps that communicate, with the device&apos;s activity on.</source>
        <translation>没有记录集合通信。请开启设备活动，并采集含有通信的迭代。</translation>
    </message>
    <message>
        <source>No memory was recorded. Profile both runs with memory switched on.</source>
        <translation>没有记录内存。请开启内存采集后重新采集两次运行。</translation>
    </message>
    <message>
        <source>No calls or device work were recorded. Profile with CPU and device activity switched on.</source>
        <translation>没有记录调用或设备工作。请开启 CPU 和设备活动后采集。</translation>
    </message>
    <message>
        <source>Host time, or for a kernel device time</source>
        <translation>Host 耗时；对 Kernel 则为设备耗时</translation>
    </message>
    <message>
        <source>For the last member to arrive</source>
        <translation>等待最后一个成员到达</translation>
    </message>
    <message>
        <source>Base waiting</source>
        <translation>基线等待</translation>
    </message>
    <message>
        <source>New waiting</source>
        <translation>新等待</translation>
    </message>
    <message>
        <source>Base GB/s</source>
        <translation>基线 GB/s</translation>
    </message>
    <message>
        <source>New GB/s</source>
        <translation>新 GB/s</translation>
    </message>
    <message>
        <source>Base bus GB/s</source>
        <translation>基线总线 GB/s</translation>
    </message>
    <message>
        <source>New bus GB/s</source>
        <translation>新总线 GB/s</translation>
    </message>
    <message>
        <source>Varies</source>
        <translation>不固定</translation>
    </message>
    <message>
        <source>Members are missing: transfer may include waiting.</source>
        <translation>缺少成员：传输时间可能含有等待。</translation>
    </message>
    <message>
        <source>Not recorded in %1</source>
        <translation>%1 中未记录</translation>
    </message>
    <message>
        <source>No such rank in %1</source>
        <translation>%1 中没有此 Rank</translation>
    </message>
    <message>
        <source>Base rank</source>
        <translation>基线 Rank</translation>
    </message>
    <message>
        <source>New rank</source>
        <translation>新 Rank</translation>
    </message>
    <message>
        <source>Whether the peak changed by more than 1%</source>
        <translation>峰值变化是否超过 1%</translation>
    </message>
    <message>
        <source>Base peak</source>
        <translation>基线峰值</translation>
    </message>
    <message>
        <source>New peak</source>
        <translation>新峰值</translation>
    </message>
    <message>
        <source>Base reserved</source>
        <translation>基线预留</translation>
    </message>
    <message>
        <source>New reserved</source>
        <translation>新预留</translation>
    </message>
    <message>
        <source>Base growth</source>
        <translation>基线增长</translation>
    </message>
    <message>
        <source>New growth</source>
        <translation>新增长</translation>
    </message>
    <message>
        <source>A dump does not record when its calls ended</source>
        <translation>转储不记录调用的结束时间</translation>
    </message>
    <message>
        <source>waiting for other ranks</source>
        <translation>等待其他 Rank</translation>
    </message>
    <message>
        <source>time that was not recorded</source>
        <translation>未记录的时间</translation>
    </message>
    <message>
        <source>host work</source>
        <translation>Host 侧工作</translation>
    </message>
    <message>
        <source>communication</source>
        <translation>通信</translation>
    </message>
    <message>
        <source>device work</source>
        <translation>设备工作</translation>
    </message>
    <message>
        <source>unexplained gaps in %1</source>
        <translation>%1 中原因不明的间隙</translation>
    </message>
    <message>
        <source>everything else</source>
        <translation>其余全部</translation>
    </message>
    <message>
        <source>%1 lists calls without their times, so it has no step to compare.</source>
        <translation>%1 只列出调用而没有耗时，因此没有可对比的迭代。</translation>
    </message>
    <message>
        <source>The steps of %1 hold too many slices to follow. Name shorter steps.</source>
        <translation>%1 的迭代含有过多切片，无法追踪。请指定更短的迭代。</translation>
    </message>
    <message>
        <source>The chosen ranks did not record step %1.</source>
        <translation>所选 Rank 没有记录迭代 %1。</translation>
    </message>
    <message>
        <source>%1 holds no work to compare.</source>
        <translation>%1 没有可对比的工作。</translation>
    </message>
    <message>
        <source>%1 marks no steps, so its whole capture is one. Name them with --step-range.</source>
        <translation>%1 没有标记迭代，因此整次采集算作一个迭代。可用 --step-range 指定迭代。</translation>
    </message>
    <message>
        <source>%1 lacks ranks %2. A change on them shows as waiting or communication.</source>
        <translation>%1 缺少 Rank %2。它们上面的变化会表现为等待或通信。</translation>
    </message>
    <message>
        <source>The number of ranks went from %1 to %2, so a step may do another amount of work.</source>
        <translation>Rank 数从 %1 变为 %2，因此每个迭代的工作量可能不同。</translation>
    </message>
    <message>
        <source>Only %1 recorded Python stacks, which slows its host.</source>
        <translation>只有 %1 记录了 Python 调用栈，这会拖慢其 Host。</translation>
    </message>
    <message>
        <source>Only %1% of the work has the same names in both. They may not be the same job.</source>
        <translation>只有 %1% 的工作在双方名称相同。它们可能不是同一个作业。</translation>
    </message>
    <message>
        <source>other work</source>
        <translation>其他工作</translation>
    </message>
    <message>
        <source>%1 on rank %2</source>
        <translation>Rank %2 上的 %1</translation>
    </message>
    <message>
        <source>%1 on ranks %2</source>
        <translation>Rank %2 上的 %1</translation>
    </message>
    <message>
        <source>%1 on %2 ranks</source>
        <translation>%2 个 Rank 上的 %1</translation>
    </message>
    <message>
        <source>No single range or operator holds much of that.</source>
        <translation>没有哪个区间或算子占其中很大部分。</translation>
    </message>
    <message>
        <source>%1 of that is %2, which takes no longer but is no longer hidden.</source>
        <translation>其中 %1 来自 %2，它的耗时没有增加，但不再被掩盖。</translation>
    </message>
    <message>
        <source>%1 of that is %2, which takes as long but is now hidden.</source>
        <translation>其中 %1 来自 %2，它的耗时未变，但现在被掩盖了。</translation>
    </message>
    <message>
        <source>%1 of that is %2.</source>
        <translation>其中 %1 来自 %2。</translation>
    </message>
    <message>
        <source>That is %1, with %2 more.</source>
        <translation>原因是 %1，增加了 %2。</translation>
    </message>
    <message>
        <source>That is %1, with %2 less.</source>
        <translation>原因是 %1，减少了 %2。</translation>
    </message>
    <message>
        <source>The largest cause is %1, with %2 more; other changes offset %3.</source>
        <translation>最主要的原因是 %1，增加了 %2；其他变化抵消了 %3。</translation>
    </message>
    <message>
        <source>The largest cause is %1, with %2 less; other changes take back %3.</source>
        <translation>最主要的原因是 %1，减少了 %2；其他变化抵消了 %3。</translation>
    </message>
    <message>
        <source>Within it, %1 spends %2 more in %3.</source>
        <translation>在迭代内，%1 在 %3 上多花了 %2。</translation>
    </message>
    <message>
        <source>Within it, %1 spends %2 less in %3.</source>
        <translation>在迭代内，%1 在 %3 上少花了 %2。</translation>
    </message>
    <message>
        <source>grew</source>
        <translation>增加</translation>
    </message>
    <message>
        <source>shrank</source>
        <translation>减少</translation>
    </message>
    <message>
        <source>appeared</source>
        <translation>新出现</translation>
    </message>
    <message>
        <source>vanished</source>
        <translation>消失</translation>
    </message>
    <message>
        <source>now exposed</source>
        <translation>转为暴露</translation>
    </message>
    <message>
        <source>now hidden</source>
        <translation>转为被掩盖</translation>
    </message>
    <message>
        <source>%1 and %2 are too unlike to compare. Their steps take %3 and %4.</source>
        <translation>%1 与 %2 差异过大，无法对比。它们的迭代耗时分别为 %3 和 %4。</translation>
    </message>
    <message>
        <source>The step takes %1 in both.</source>
        <translation>双方的迭代耗时均为 %1。</translation>
    </message>
    <message>
        <source>The step went from %1 to %2, which is no significant change.</source>
        <translation>迭代耗时从 %1 变为 %2，变化不显著。</translation>
    </message>
    <message>
        <source>The step went from %1 to %2, but there are too few steps to tell that from noise.</source>
        <translation>迭代耗时从 %1 变为 %2，但迭代太少，无法与噪声区分。</translation>
    </message>
    <message>
        <source>The step went from %1 to %2.</source>
        <translation>迭代耗时从 %1 变为 %2。</translation>
    </message>
    <message>
        <source>Only one of them marks its steps.</source>
        <translation>只有一方标记了迭代。</translation>
    </message>
    <message>
        <source>Only %1% of the work has the same names in both.</source>
        <translation>只有 %1% 的工作在双方名称相同。</translation>
    </message>
    <message>
        <source>The change is %1 (%2%). Steps compared: %3 and %4.</source>
        <translation>变化为 %1（%2%）。参与对比的迭代数：%3 和 %4。</translation>
    </message>
    <message>
        <source>Noise could make up to %1.</source>
        <translation>噪声最多可造成 %1。</translation>
    </message>
    <message>
        <source>The noise is not known: record at least three steps of each.</source>
        <translation>噪声未知：请为双方各采集至少三个迭代。</translation>
    </message>
    <message>
        <source>%1, %2</source>
        <translation>%1，%2</translation>
    </message>
    <message>
        <source>Step change</source>
        <translation>迭代耗时变化</translation>
    </message>
    <message>
        <source>These add up to the change in step time</source>
        <translation>各项之和等于迭代耗时的变化</translation>
    </message>
    <message>
        <source>How</source>
        <translation>方式</translation>
    </message>
    <message>
        <source>Work that is now hidden or exposed takes as long as before, but the step waits for less or more of it</source>
        <translation>“转为被掩盖”或“转为暴露”的工作耗时未变，只是迭代等待它的时间变少或变多了</translation>
    </message>
    <message>
        <source>Beyond noise</source>
        <translation>超出噪声</translation>
    </message>
    <message>
        <source>capture %1</source>
        <translation>采集 %1</translation>
    </message>
    <message>
        <source>rank %1</source>
        <translation>Rank %1</translation>
    </message>
    <message>
        <source>ranks %1</source>
        <translation>Rank %1</translation>
    </message>
    <message>
        <source>all steps</source>
        <translation>所有迭代</translation>
    </message>
    <message>
        <source>%1 (base)</source>
        <translation>%1（基线）</translation>
    </message>
    <message>
        <source>%1 (new)</source>
        <translation>%1（新运行）</translation>
    </message>
    <message>
        <source>Counter</source>
        <translation>计数器</translation>
    </message>
    <message>
        <source>Lowest</source>
        <translation>最低</translation>
    </message>
    <message>
        <source>Over time. A value holds until the next sample.</source>
        <translation>按时间加权。每个值保持到下一个采样点。</translation>
    </message>
    <message>
        <source>Highest</source>
        <translation>最高</translation>
    </message>
    <message>
        <source>Why the device was idle</source>
        <translation>设备空闲的原因</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>Device work launched, by total time</source>
        <translation>下发的设备工作，按总耗时排序</translation>
    </message>
    <message>
        <source>Other names, not listed: %1</source>
        <translation>未列出的其他名称：%1</translation>
    </message>
    <message>
        <source>Rounded</source>
        <translation>取整值</translation>
    </message>
    <message>
        <source>Found in</source>
        <translation>匹配位置</translation>
    </message>
    <message>
        <source>Memory growth</source>
        <translation>内存增长</translation>
    </message>
    <message>
        <source>Nothing hangs: every call in the dumps has finished.</source>
        <translation>没有卡死：转储中的每次调用都已完成。</translation>
    </message>
    <message>
        <source>Dumps hold no times. To see whether a rank is slow, record a profile.</source>
        <translation>转储不含耗时。要查看是否有 Rank 较慢，请采集性能数据。</translation>
    </message>
    <message>
        <source>Who waits for whom cannot be known: the dump taken for %1 lists groups without it.</source>
        <translation>无法得知谁在等谁：按文件名判断属于 %1 的转储，其中列出的通信域却不包含该 Rank。</translation>
    </message>
    <message>
        <source>Whether the job hangs cannot be known: %1 may be missing from %2, but not every dump could be read.</source>
        <translation>无法得知作业是否卡死：%2 可能缺少 %1，但并非每份转储都能读取。</translation>
    </message>
    <message>
        <source>Copy the dumps again. If one was cut when its rank was killed, begin with that rank.</source>
        <translation>请重新复制转储。若某份转储是在其 Rank 被终止时截断的，请从该 Rank 查起。</translation>
    </message>
    <message>
        <source>The job hangs: %1 made a call that no other member made.</source>
        <translation>作业卡死：%1 发起了其他成员都没有发起的调用。</translation>
    </message>
    <message>
        <source>The job hangs: %1 never arrives at %2.</source>
        <translation>作业卡死：%1 始终没有到达 %2。</translation>
    </message>
    <message>
        <source>The job hangs: %1 never arrive at %2.</source>
        <translation>作业卡死：%1 始终没有到达 %2。</translation>
    </message>
    <message>
        <source>That rank is outside any call: see its log, and its stack with py-spy.</source>
        <translation>该 Rank 不在任何调用之中：请查看其日志，并用 py-spy 查看其调用栈。</translation>
    </message>
    <message>
        <source>The job hangs: it waits for %1, which left no dump, in %2.</source>
        <translation>作业卡死：在 %2 中等待 %1，而它没有留下转储。</translation>
    </message>
    <message>
        <source>The job hangs: it waits for one of %1, which left no dumps, in %2.</source>
        <translation>作业卡死：在 %2 中等待 %1 之一，而它们没有留下转储。</translation>
    </message>
    <message>
        <source>A rank that crashed or was killed writes no dump: see its log. If its dump exists, add it.</source>
        <translation>崩溃或被终止的 Rank 不会写转储：请查看其日志。若其转储存在，请添加进来。</translation>
    </message>
    <message>
        <source>The job hangs: %1 left the usual order of calls, so ranks wait for each other.</source>
        <translation>作业卡死：%1 偏离了通常的调用顺序，导致各 Rank 互相等待。</translation>
    </message>
    <message>
        <source>The job hangs: %1 wait for each other in different calls.</source>
        <translation>作业卡死：%1 在不同的调用中互相等待。</translation>
    </message>
    <message>
        <source>The dumps do not tell which of them is out of order.</source>
        <translation>从转储中无法判断是哪一个的顺序有误。</translation>
    </message>
    <message>
        <source>The job hangs: %1 timed out on %2, though every member had reached it.</source>
        <translation>作业卡死：%1 在 %2 上超时，尽管所有成员都已到达。</translation>
    </message>
    <message>
        <source>No call is wrong or missing. Check the network and the devices of these ranks.</source>
        <translation>没有错误或缺失的调用。请检查这些 Rank 的网络和设备。</translation>
    </message>
    <message>
        <source>Every member must make the same calls in the same order. Look for a branch that depends on the rank or on its data.</source>
        <translation>所有成员都必须按相同顺序发起相同的调用。请查找依赖于 Rank 或其数据的分支。</translation>
    </message>
    <message>
        <source>Waiting: %1.</source>
        <translation>正在等待：%1。</translation>
    </message>
    <message>
        <source>The last call of rank %1 was %2.</source>
        <translation>Rank %1 的最后一次调用是 %2。</translation>
    </message>
    <message>
        <source>No hang shows: the dumps end at different calls, as those of a running job do.</source>
        <translation>未见卡死：各转储结束于不同的调用，正在运行的作业即是如此。</translation>
    </message>
    <message>
        <source>Behind the others: %1.</source>
        <translation>落后于其他 Rank 的是：%1。</translation>
    </message>
    <message>
        <source>If the job did stop, begin with those, and take all dumps again while it stands still.</source>
        <translation>若作业确已停止，请从它们查起，并在作业静止时重新获取全部转储。</translation>
    </message>
    <message>
        <source>The dumps do not say whether it is stuck or merely under way.</source>
        <translation>从转储中无法判断它是卡住了还是仍在进行。</translation>
    </message>
    <message>
        <source>If the job did stop there, check the network and the devices of these ranks.</source>
        <translation>若作业确实停在该处，请检查这些 Rank 的网络和设备。</translation>
    </message>
    <message>
        <source>At %1, rank %2 made %3, but rank %4 made %5.</source>
        <translation>在%1，Rank %2 发起了 %3，而 Rank %4 发起了 %5。</translation>
    </message>
    <message>
        <source>The dumps do not tell which is right.</source>
        <translation>从转储中无法判断哪个是对的。</translation>
    </message>
    <message>
        <source>Most members made the latter.</source>
        <translation>多数成员发起的是后者。</translation>
    </message>
    <message>
        <source>Parallel groups made the latter.</source>
        <translation>与之并列的其他通信域发起的是后一种调用。</translation>
    </message>
    <message>
        <source>Earlier steps had the latter.</source>
        <translation>之前的迭代中是后者。</translation>
    </message>
    <message>
        <source>The job hangs: %1 made a different call.</source>
        <translation>作业卡死：%1 发起了不同的调用。</translation>
    </message>
    <message>
        <source>The job hangs: %1 made different calls.</source>
        <translation>作业卡死：%1 发起了互不相同的调用。</translation>
    </message>
    <message>
        <source>Nothing hangs, but a call on %1 did not fit the others, so its result is wrong.</source>
        <translation>没有卡死，但 %1 上有一次调用与其他成员不符，因此其结果是错误的。</translation>
    </message>
    <message>
        <source>code outside any operator</source>
        <translation>算子之外的代码</translation>
    </message>
    <message>
        <source>%1 in %2</source>
        <translation>%2 中的 %1</translation>
    </message>
    <message>
        <source>Memory grows by %1 a step: what %2 allocates outlives the step.</source>
        <translation>内存每个迭代增长 %1：%2 分配的内存在迭代结束后仍未释放。</translation>
    </message>
    <message>
        <source>It grows on ranks %1.</source>
        <translation>Rank %1 上都在增长。</translation>
    </message>
    <message>
        <source>Look for a list, a cache or an autograd graph that keeps these tensors, and detach or drop them. If they are freed every so many steps, this is harmless.</source>
        <translation>请查找持有这些张量的列表、缓存或 autograd 图，并将其 detach 或丢弃。若它们每隔若干迭代就会释放，则无妨。</translation>
    </message>
    <message>
        <source>The link from rank %1 to rank %2 takes %3 times as long as others of its kind.</source>
        <translation>从 Rank %1 到 Rank %2 的链路耗时是同类链路的 %3 倍。</translation>
    </message>
    <message>
        <source>In all, %1 links are slow.</source>
        <translation>共有 %1 条慢链路。</translation>
    </message>
    <message>
        <source>The Communication page shows every link. Check the cables, ports and network cards between these ranks.</source>
        <translation>“通信”页面显示了每条链路。请检查这些 Rank 之间的线缆、端口和网卡。</translation>
    </message>
    <message>
        <source>rows without an exact time or a size: %1</source>
        <translation>缺少精确时间或大小的行：%1</translation>
    </message>
    <message>
        <source>%1 has no valid link %2-%3</source>
        <translation>%1 没有有效的链路 %2-%3</translation>
    </message>
    <message>
        <source>links whose calls are not recorded are left out, such as %1@%2</source>
        <translation>已排除其调用未被记录的链路，例如 %1@%2</translation>
    </message>
    <message>
        <source>its call %1 has no name or no time</source>
        <translation>其第 %1 次调用没有名称或时间</translation>
    </message>
    <message>
        <source>it is no dump of PyTorch&apos;s flight recorder</source>
        <translation>它不是 PyTorch Flight Recorder 的转储</translation>
    </message>
    <message>
        <source>a dump may take at most %1</source>
        <translation>转储最大为 %1</translation>
    </message>
    <message>
        <source>its calls unfold to more than %1 times its size</source>
        <translation>其调用展开后超过文件大小的 %1 倍</translation>
    </message>
    <message>
        <source>one of its calls takes more than %1</source>
        <translation>其中一次调用超过 %1</translation>
    </message>
    <message>
        <source>the pickle names code to run, at byte %1, and only plain data is read</source>
        <translation>该 pickle 在第 %1 字节处指定了要运行的代码，而这里只读取纯数据</translation>
    </message>
    <message>
        <source>the pickle is damaged at byte %1</source>
        <translation>该 pickle 在第 %1 字节处已损坏</translation>
    </message>
    <message>
        <source>it is nested more than %1 levels deep</source>
        <translation>其嵌套超过 %1 层</translation>
    </message>
    <message>
        <source>its JSON is cut or damaged (%1), and a dump without its last calls would mislead</source>
        <translation>其 JSON 已被截断或损坏（%1），而缺少最后几次调用的转储会误导判断</translation>
    </message>
    <message>
        <source>%1 of %2 %3</source>
        <translation>%1（%2 个 %3 元素）</translation>
    </message>
    <message>
        <source>%1 to rank %2</source>
        <translation>%1，发往 Rank %2</translation>
    </message>
    <message>
        <source>%1 from rank %2</source>
        <translation>%1，来自 Rank %2</translation>
    </message>
    <message>
        <source>group %1</source>
        <translation>通信域 %1</translation>
    </message>
    <message>
        <source>call %1 of group %2</source>
        <translation>通信域 %2 的第 %1 次调用</translation>
    </message>
    <message>
        <source>Blocking call</source>
        <translation>阻塞调用</translation>
    </message>
    <message>
        <source>Launching</source>
        <translation>下发</translation>
    </message>
    <message>
        <source>Between queued tasks</source>
        <translation>排队任务之间</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Another stream</source>
        <translation>其他 Stream</translation>
    </message>
    <message>
        <source>Other ranks</source>
        <translation>其他 Rank</translation>
    </message>
    <message>
        <source>Unknown</source>
        <translation>未知</translation>
    </message>
    <message>
        <source>Device %1</source>
        <translation>设备 %1</translation>
    </message>
    <message>
        <source>no change</source>
        <translation>无变化</translation>
    </message>
    <message>
        <source>%1 (%2 times as long)</source>
        <translation>%1（耗时为 %2 倍）</translation>
    </message>
    <message>
        <source>No rank of %1 has the role of this one.</source>
        <translation>%1 中没有与此 Rank 角色相同的 Rank。</translation>
    </message>
    <message>
        <source>This lane only sums up others.</source>
        <translation>此泳道只是其他泳道的汇总。</translation>
    </message>
    <message>
        <source>It lies outside the steps.</source>
        <translation>它位于各迭代之外。</translation>
    </message>
    <message>
        <source>%1 has no such call at this place of the step.</source>
        <translation>%1 在迭代的这个位置没有此类调用。</translation>
    </message>
    <message>
        <source>The number of such calls differs, so they are paired in order.</source>
        <translation>此类调用的次数不同，因此按顺序配对。</translation>
    </message>
    <message>
        <source>Their callers differ.</source>
        <translation>它们的调用者不同。</translation>
    </message>
    <message>
        <source>%1: %2 in %3, and no counterpart. %4</source>
        <translation>%1：在 %3 中为 %2，没有对应切片。%4</translation>
    </message>
    <message>
        <source>an end was not recorded, so the change is not known</source>
        <translation>有一个结束时间未被记录，因此变化未知</translation>
    </message>
    <message>
        <source>%1: %2 in %3, %4 in %5: %6. %7</source>
        <translation>%1：在 %3 中为 %2，在 %5 中为 %4：%6。%7</translation>
    </message>
    <message>
        <source>%1 has no op named &quot;%2&quot; in or after step %3.</source>
        <translation>%1 在迭代 %3 及之后没有名为“%2”的算子。</translation>
    </message>
    <message>
        <source>No pair of ranks has &quot;%1&quot; on both sides.</source>
        <translation>没有哪一对 Rank 双方都有“%1”。</translation>
    </message>
    <message>
        <source>The chosen ranks of %1 did not record step %2.</source>
        <translation>%1 中所选的 Rank 没有记录迭代 %2。</translation>
    </message>
    <message>
        <source>steps %1 and %2</source>
        <translation>迭代 %1 和 %2</translation>
    </message>
    <message>
        <source>the work</source>
        <translation>工作</translation>
    </message>
    <message>
        <source>Lined up on the start of %1.</source>
        <translation>已按%1的起点对齐。</translation>
    </message>
    <message>
        <source>Only a slice within a step can be lined up.</source>
        <translation>只能按迭代之内的切片对齐。</translation>
    </message>
    <message>
        <source>This slice cannot be lined up. Choose a range on the host, an operator or a kernel.</source>
        <translation>无法按此切片对齐。请选择 Host 上的区间、算子或 Kernel。</translation>
    </message>
    <message>
        <source>Rank %1 is not compared. The base has ranks %2, and the new side %3.</source>
        <translation>Rank %1 未参与对比。基线有 Rank %2，新运行有 %3。</translation>
    </message>
    <message>
        <source>That rank is not compared.</source>
        <translation>该 Rank 未参与对比。</translation>
    </message>
    <message>
        <source>a percentile is one number from 0 to 100</source>
        <translation>百分位数是 0 到 100 之间的一个数</translation>
    </message>
    <message>
        <source>only numbers have a median or percentile</source>
        <translation>只有数字才有中位数或百分位数</translation>
    </message>
    <message>
        <source>Thread</source>
        <translation>线程</translation>
    </message>
    <message>
        <source>Deeper calls</source>
        <translation>更深的调用</translation>
    </message>
    <message>
        <source>No recorded launch</source>
        <translation>没有下发记录</translation>
    </message>
    <message>
        <source>No counterpart on this clock: transfer includes waiting.</source>
        <translation>在时钟已对齐的其他 Rank 上没有对应的调用，因此传输时间包含等待。</translation>
    </message>
    <message>
        <source>No sizes were recorded.</source>
        <translation>没有记录大小。</translation>
    </message>
    <message>
        <source>Calls without a size: %1.</source>
        <translation>没有大小的调用：%1。</translation>
    </message>
    <message>
        <source>Hosts</source>
        <translation>主机</translation>
    </message>
    <message>
        <source>Calls</source>
        <translation>调用次数</translation>
    </message>
    <message>
        <source>An op counts once, however many members it has</source>
        <translation>无论有多少成员，一个算子只计一次</translation>
    </message>
    <message>
        <source>Bytes</source>
        <translation>字节数</translation>
    </message>
    <message>
        <source>Algorithm GB/s</source>
        <translation>算法 GB/s</translation>
    </message>
    <message>
        <source>Bytes over transfer time, in 10⁹ bytes a second</source>
        <translation>字节数除以传输时间，单位为每秒 10⁹ 字节</translation>
    </message>
    <message>
        <source>Bus GB/s</source>
        <translation>总线 GB/s</translation>
    </message>
    <message>
        <source>Within a host</source>
        <translation>主机内</translation>
    </message>
    <message>
        <source>Between hosts</source>
        <translation>主机间</translation>
    </message>
    <message>
        <source>Hosts unknown</source>
        <translation>主机未知</translation>
    </message>
    <message>
        <source>Outside any call, after</source>
        <translation>不在任何调用中，此前是</translation>
    </message>
    <message>
        <source>Waits in</source>
        <translation>等待于</translation>
    </message>
    <message>
        <source>With all members in</source>
        <translation>与所有成员同在</translation>
    </message>
    <message>
        <source>Still in what others finished</source>
        <translation>仍在其他成员已完成的调用中</translation>
    </message>
    <message>
        <source>Left no dump</source>
        <translation>没有留下转储</translation>
    </message>
    <message>
        <source>Made the expected call</source>
        <translation>发起了预期的调用</translation>
    </message>
    <message>
        <source>Made a different call</source>
        <translation>发起了不同的调用</translation>
    </message>
    <message>
        <source>Root</source>
        <translation>根因</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Number</source>
        <translation>序号</translation>
    </message>
    <message>
        <source>Of the call within its group</source>
        <translation>该调用在其通信域内的序号</translation>
    </message>
    <message>
        <source>Waits for</source>
        <translation>等待</translation>
    </message>
    <message>
        <source>Called from</source>
        <translation>调用位置</translation>
    </message>
    <message>
        <source>The innermost frame outside the framework</source>
        <translation>框架之外最内层的栈帧</translation>
    </message>
    <message>
        <source>Rank %1, %2 in group %3:</source>
        <translation>Rank %1，通信域 %3 中的 %2：</translation>
    </message>
    <message>
        <source>Who waits for whom</source>
        <translation>谁在等谁</translation>
    </message>
    <message>
        <source>This needs the dumps of PyTorch&apos;s flight recorder. Set TORCH_FR_BUFFER_SIZE=2000 and TORCH_NCCL_DUMP_ON_TIMEOUT=1, and open the folder of the dumps.</source>
        <translation>这需要 PyTorch Flight Recorder 的转储。请设置 TORCH_FR_BUFFER_SIZE=2000 和 TORCH_NCCL_DUMP_ON_TIMEOUT=1，然后打开转储所在的文件夹。</translation>
    </message>
    <message>
        <source>Your innermost range that the host was in, or that launched the awaited task</source>
        <translation>你在代码中标注的最内层区间：Host 当时位于其中，或所等待的任务由它下发</translation>
    </message>
    <message>
        <source>Operator or call</source>
        <translation>算子或调用</translation>
    </message>
    <message>
        <source>Per step</source>
        <translation>每个迭代</translation>
    </message>
    <message>
        <source>The mean over the ranks and steps</source>
        <translation>各 Rank 和各迭代的平均值</translation>
    </message>
    <message>
        <source>Of all idle time</source>
        <translation>占全部空闲时间的比例</translation>
    </message>
    <message>
        <source>Least</source>
        <translation>最少</translation>
    </message>
    <message>
        <source>Per step, on the rank with the least</source>
        <translation>最少的 Rank 上每个迭代的值</translation>
    </message>
    <message>
        <source>Most</source>
        <translation>最多</translation>
    </message>
    <message>
        <source>Per step, on the rank with the most</source>
        <translation>最多的 Rank 上每个迭代的值</translation>
    </message>
    <message>
        <source>On rank</source>
        <translation>所在 Rank</translation>
    </message>
    <message>
        <source>Gaps</source>
        <translation>间隙数</translation>
    </message>
    <message>
        <source>Longest</source>
        <translation>最长</translation>
    </message>
    <message>
        <source>Idle time</source>
        <translation>空闲时间</translation>
    </message>
    <message>
        <source>No idle time was recorded. Record the activity of both the host and the device.</source>
        <translation>没有记录到空闲时间。请同时采集 Host 和设备的活动。</translation>
    </message>
    <message>
        <source>Stream</source>
        <translation>Stream</translation>
    </message>
    <message>
        <source>Task</source>
        <translation>任务</translation>
    </message>
    <message>
        <source>Tasks</source>
        <translation>任务数</translation>
    </message>
    <message>
        <source>Those whose launch is recorded</source>
        <translation>有下发记录的任务</translation>
    </message>
    <message>
        <source>Mean delay</source>
        <translation>平均延迟</translation>
    </message>
    <message>
        <source>From the return of the launch to the start of the task</source>
        <translation>从下发返回到任务开始</translation>
    </message>
    <message>
        <source>Longest delay</source>
        <translation>最长延迟</translation>
    </message>
    <message>
        <source>Began at once</source>
        <translation>立即开始</translation>
    </message>
    <message>
        <source>Within %1 of their launch. If most did, the device waits for the host</source>
        <translation>在下发后 %1 内开始。若多数如此，说明设备在等待 Host</translation>
    </message>
    <message>
        <source>Mean queue</source>
        <translation>平均队列长度</translation>
    </message>
    <message>
        <source>Tasks of the device that were launched and had not begun, at each launch</source>
        <translation>每次下发时，设备上已下发但尚未开始的任务数</translation>
    </message>
    <message>
        <source>Longest queue</source>
        <translation>最长队列</translation>
    </message>
    <message>
        <source>Mean call</source>
        <translation>平均调用耗时</translation>
    </message>
    <message>
        <source>The launch itself, on the host</source>
        <translation>Host 上下发调用本身的耗时</translation>
    </message>
    <message>
        <source>Slow calls</source>
        <translation>慢调用</translation>
    </message>
    <message>
        <source>Tasks whose launch took more than %1</source>
        <translation>下发耗时超过 %1 的任务</translation>
    </message>
    <message>
        <source>Launches</source>
        <translation>下发</translation>
    </message>
    <message>
        <source>No launches were recorded. Record the activity of both the host and the device.</source>
        <translation>没有记录下发。请同时采集 Host 和设备的活动。</translation>
    </message>
    <message>
        <source>Stage %1</source>
        <translation>阶段 %1</translation>
    </message>
    <message>
        <source>Stage or group</source>
        <translation>阶段或通信域</translation>
    </message>
    <message>
        <source>Bubble</source>
        <translation>气泡</translation>
    </message>
    <message>
        <source>The share of its steps in which a stage waits for a message and computes nothing</source>
        <translation>一个阶段在其迭代中等待消息且不做计算的时间占比</translation>
    </message>
    <message>
        <source>Bubble a step</source>
        <translation>每个迭代的气泡</translation>
    </message>
    <message>
        <source>Ranks recorded</source>
        <translation>成员有记录</translation>
    </message>
    <message>
        <source>Layout</source>
        <translation>并行布局</translation>
    </message>
    <message>
        <source>The profile records no groups and no collectives.</source>
        <translation>性能数据中没有记录通信域和集合通信。</translation>
    </message>
    <message>
        <source>The time of the tasks that moved them</source>
        <translation>搬运它们的任务的耗时</translation>
    </message>
    <message>
        <source>GB/s</source>
        <translation>GB/s</translation>
    </message>
    <message>
        <source>In 10⁹ bytes a second</source>
        <translation>单位为每秒 10⁹ 字节</translation>
    </message>
    <message>
        <source>Within a device</source>
        <translation>设备内</translation>
    </message>
    <message>
        <source>Links</source>
        <translation>链路</translation>
    </message>
    <message>
        <source>Target</source>
        <translation>目标</translation>
    </message>
    <message>
        <source>Transport</source>
        <translation>传输方式</translation>
    </message>
    <message>
        <source>This profile does not time single links. Ascend&apos;s profiler does, from Level1 up.</source>
        <translation>此性能数据没有单条链路的耗时。昇腾 Profiler 从 Level1 起会记录。</translation>
    </message>
    <message>
        <source>Initial</source>
        <translation>初始</translation>
    </message>
    <message>
        <source>Allocated when the chosen time begins</source>
        <translation>所选时间开始时已分配的内存</translation>
    </message>
    <message>
        <source>Peak</source>
        <translation>峰值</translation>
    </message>
    <message>
        <source>The most that was allocated at once</source>
        <translation>同时分配的最大值</translation>
    </message>
    <message>
        <source>Reserved</source>
        <translation>已预留</translation>
    </message>
    <message>
        <source>The most that the allocator held, with its cache of free blocks</source>
        <translation>分配器持有的最大值，含缓存的空闲块</translation>
    </message>
    <message>
        <source>Growth a step</source>
        <translation>每个迭代的增长</translation>
    </message>
    <message>
        <source>The mean rise of the allocated total from one step&apos;s end to the next</source>
        <translation>已分配总量从一个迭代结束到下一个迭代结束的平均增量</translation>
    </message>
    <message>
        <source>Allocations</source>
        <translation>分配次数</translation>
    </message>
    <message>
        <source>Live</source>
        <translation>存活</translation>
    </message>
    <message>
        <source>Blocks</source>
        <translation>块数</translation>
    </message>
    <message>
        <source>(allocated before the recording)</source>
        <translation>（在采集之前分配）</translation>
    </message>
    <message>
        <source>(in the total, but no block is recorded)</source>
        <translation>（计入总量，但没有块的记录）</translation>
    </message>
    <message>
        <source>(outside any operator)</source>
        <translation>（不在任何算子中）</translation>
    </message>
    <message>
        <source>This profile holds no allocations. Record it with profile_memory=True.</source>
        <translation>此性能数据没有内存分配记录。请用 profile_memory=True 采集。</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Shapes</source>
        <translation>Shape</translation>
    </message>
    <message>
        <source>Module</source>
        <translation>模块</translation>
    </message>
    <message>
        <source>Core</source>
        <translation>核</translation>
    </message>
    <message>
        <source>Data type</source>
        <translation>数据类型</translation>
    </message>
    <message>
        <source>TFLOP/s</source>
        <translation>TFLOP/s</translation>
    </message>
    <message>
        <source>Among the ranks&apos; totals</source>
        <translation>各 Rank 总量之中</translation>
    </message>
    <message>
        <source>Median</source>
        <translation>中位数</translation>
    </message>
    <message>
        <source>Most on rank</source>
        <translation>最多的 Rank</translation>
    </message>
    <message>
        <source>The mean of the kernels, weighted by their time</source>
        <translation>各 Kernel 按耗时加权的平均值</translation>
    </message>
    <message>
        <source>Device time, summed over the ranks</source>
        <translation>各 Rank 的设备耗时之和</translation>
    </message>
    <message>
        <source>Of the time of all computing kernels</source>
        <translation>占所有计算 Kernel 耗时的比例</translation>
    </message>
    <message>
        <source>p95</source>
        <translation>p95</translation>
    </message>
    <message>
        <source>On the path</source>
        <translation>在关键路径上</translation>
    </message>
    <message>
        <source>The part of the total that lies on a step&apos;s critical path</source>
        <translation>总耗时中位于迭代关键路径上的部分</translation>
    </message>
    <message>
        <source>This profile holds no computing kernels. Record it with the device&apos;s activity switched on. For the host&apos;s operators, see the stacks.</source>
        <translation>此性能数据没有计算 Kernel。请开启设备活动后采集。Host 算子请查看调用栈。</translation>
    </message>
    <message>
        <source>Roofline</source>
        <translation>Roofline</translation>
    </message>
    <message>
        <source>No matrix product, convolution or attention has recorded shapes. Profile with record_shapes=True, and on Ascend at Level1 or above. A replayed graph records none.</source>
        <translation>没有任何矩阵乘、卷积或注意力记录了 Shape。请用 record_shapes=True 采集，昇腾上需 Level1 或以上。重放的 Graph 不记录 Shape。</translation>
    </message>
    <message>
        <source>Of all the kernels of these calls</source>
        <translation>这些调用的所有 Kernel</translation>
    </message>
    <message>
        <source>Of the roof</source>
        <translation>占上限的比例</translation>
    </message>
    <message>
        <source>FLOPs a byte</source>
        <translation>每字节 FLOPs</translation>
    </message>
    <message>
        <source>Memory-bound</source>
        <translation>访存受限</translation>
    </message>
    <message>
        <source>Stacks are weighted by &quot;device&quot; or by &quot;host&quot;, not by both.</source>
        <translation>调用栈只能按“device”或“host”加权，不能同时使用两者。</translation>
    </message>
    <message>
        <source>Device time launched</source>
        <translation>下发的设备耗时</translation>
    </message>
    <message>
        <source>Host time</source>
        <translation>Host 耗时</translation>
    </message>
    <message>
        <source>Bottom-up</source>
        <translation>自底向上</translation>
    </message>
    <message>
        <source>Python frames</source>
        <translation>Python 栈帧</translation>
    </message>
    <message>
        <source>No device work was recorded. Choose host time, or profile with device activity switched on.</source>
        <translation>没有记录设备工作。请选择 Host 耗时，或开启设备活动后采集。</translation>
    </message>
    <message>
        <source>No host calls were recorded. Profile with CPU activity switched on.</source>
        <translation>没有记录 Host 调用。请开启 CPU 活动后采集。</translation>
    </message>
    <message>
        <source>Work, then its callers</source>
        <translation>工作及其调用者</translation>
    </message>
    <message>
        <source>Summed over the chosen ranks and time</source>
        <translation>所选 Rank 和时间内的总和</translation>
    </message>
    <message>
        <source>Of the whole tree</source>
        <translation>占整棵树的比例</translation>
    </message>
    <message>
        <source>Those that launched device work</source>
        <translation>下发了设备工作的调用</translation>
    </message>
    <message>
        <source>Outside the calls below it</source>
        <translation>不含其下的调用</translation>
    </message>
    <message>
        <source>Least on a rank</source>
        <translation>单个 Rank 最少</translation>
    </message>
    <message>
        <source>Most on a rank</source>
        <translation>单个 Rank 最多</translation>
    </message>
    <message>
        <source>Rank with most</source>
        <translation>最多的 Rank</translation>
    </message>
    <message>
        <source>Step time</source>
        <translation>迭代耗时</translation>
    </message>
    <message>
        <source>Shortest</source>
        <translation>最短</translation>
    </message>
    <message>
        <source>In step</source>
        <translation>所在迭代</translation>
    </message>
    <message>
        <source>Outliers</source>
        <translation>离群值</translation>
    </message>
    <message>
        <source>Nothing was recorded.</source>
        <translation>没有记录任何内容。</translation>
    </message>
    <message>
        <source>There is no summary of &quot;%1&quot;. Choose among %2.</source>
        <translation>没有“%1”这项汇总。请从 %2 中选择。</translation>
    </message>
    <message>
        <source>The summary of %1 cannot be grouped.</source>
        <translation>%1 的汇总不能分组。</translation>
    </message>
    <message>
        <source>The summary of %1 cannot be grouped by &quot;%2&quot;. Choose among %3.</source>
        <translation>%1 的汇总不能按“%2”分组。请从 %3 中选择。</translation>
    </message>
    <message>
        <source>Flame graph</source>
        <translation>火焰图</translation>
    </message>
    <message>
        <source>Half the time or less</source>
        <translation>耗时减半或更少</translation>
    </message>
    <message>
        <source>Faster</source>
        <translation>更快</translation>
    </message>
    <message>
        <source>Within noise</source>
        <translation>在噪声范围内</translation>
    </message>
    <message>
        <source>Slower</source>
        <translation>更慢</translation>
    </message>
    <message>
        <source>Twice or more</source>
        <translation>耗时加倍或更多</translation>
    </message>
    <message>
        <source>%1: %2, calls: %3</source>
        <translation>%1：%2，调用次数：%3</translation>
    </message>
    <message>
        <source>Change: %1</source>
        <translation>变化：%1</translation>
    </message>
    <message>
        <source>Device time launched, a step&apos;s mean on a rank: %1 → %2</source>
        <translation>下发的设备耗时，每个 Rank 每个迭代的平均值：%1 → %2</translation>
    </message>
    <message>
        <source>Host time, a step&apos;s mean on a rank: %1 → %2</source>
        <translation>Host 耗时，每个 Rank 每个迭代的平均值：%1 → %2</translation>
    </message>
    <message>
        <source>Within %1%</source>
        <translation>%1% 以内</translation>
    </message>
    <message>
        <source>Within %1% (noise not known)</source>
        <translation>%1% 以内（噪声未知）</translation>
    </message>
    <message>
        <source>Of %1 ranks, only rank %2 is shown.</source>
        <translation>%1 个 Rank 中只显示了 Rank %2。</translation>
    </message>
    <message>
        <source>Of %1 ranks, only ranks %2 are shown.</source>
        <translation>%1 个 Rank 中只显示了 Rank %2。</translation>
    </message>
    <message>
        <source>A colour tells how the time per step under that name changed on that pair of ranks.</source>
        <translation>颜色表示该对 Rank 上此名称每个迭代耗时的变化。</translation>
    </message>
    <message>
        <source>%1 compared with %2</source>
        <translation>%1 与 %2 的对比</translation>
    </message>
    <message>
        <source>%1: %2 more a step</source>
        <translation>%1：每个迭代多 %2</translation>
    </message>
    <message>
        <source>%1: %2 less a step</source>
        <translation>%1：每个迭代少 %2</translation>
    </message>
    <message>
        <source>The mean of %1 steps, which take %2 to %3</source>
        <translation>%1 个迭代的平均值，各自耗时 %2 至 %3</translation>
    </message>
    <message>
        <source>It takes as long as before, but the step waits for more of it</source>
        <translation>它的耗时未变，但迭代等待它的时间变多了</translation>
    </message>
    <message>
        <source>It takes as long as before, but the step waits for less of it</source>
        <translation>它的耗时未变，但迭代等待它的时间变少了</translation>
    </message>
    <message>
        <source>Only %1 has it</source>
        <translation>只有 %1 中有</translation>
    </message>
    <message>
        <source>Mostly in %1</source>
        <translation>主要在 %1</translation>
    </message>
    <message>
        <source>Beyond its own noise</source>
        <translation>超出其自身的噪声</translation>
    </message>
    <message>
        <source>Within its own noise</source>
        <translation>在其自身的噪声范围内</translation>
    </message>
    <message>
        <source>noise ±%1</source>
        <translation>噪声 ±%1</translation>
    </message>
    <message>
        <source>slower</source>
        <translation>更慢</translation>
    </message>
    <message>
        <source>faster</source>
        <translation>更快</translation>
    </message>
    <message>
        <source>faint: within its noise</source>
        <translation>浅色：在其噪声范围内</translation>
    </message>
    <message>
        <source>axis from %1</source>
        <translation>坐标轴起点为 %1</translation>
    </message>
    <message>
        <source>Waterfall of the step time</source>
        <translation>迭代耗时瀑布图</translation>
    </message>
    <message>
        <source>The sum is larger than the covered time because slices nest, run in parallel or are no work.</source>
        <translation>总和大于覆盖时间，因为切片存在嵌套、并行，或并非实际工作。</translation>
    </message>
    <message>
        <source>No work runs for %1.</source>
        <translation>有 %1 没有任何工作在运行。</translation>
    </message>
    <message>
        <source>Flame graphs of the change</source>
        <translation>变化的火焰图</translation>
    </message>
    <message>
        <source>%1, ranks %2</source>
        <translation>%1，Rank %2</translation>
    </message>
    <message>
        <source>Rankline comparison · base: %1 · new: %2</source>
        <translation>Rankline 对比 · 基线：%1 · 新运行：%2</translation>
    </message>
    <message>
        <source>Both timelines</source>
        <translation>双方时间线</translation>
    </message>
    <message>
        <source>These are the first %1 of %2 rows.</source>
        <translation>这是 %2 行中的前 %1 行。</translation>
    </message>
    <message>
        <source>Stacks of the calls</source>
        <translation>各调用的调用栈</translation>
    </message>
    <message>
        <source>Start of %1</source>
        <translation>%1的起点</translation>
    </message>
    <message>
        <source>Run Nsight Systems to export its reports into the workspace.</source>
        <translation>运行 Nsight Systems，将其报告导出到工作区。</translation>
    </message>
    <message>
        <source>Exporting: %1% of %2, %3 of %4 files done</source>
        <translation>正在导出：%2 的 %1%，已完成 %3 / %4 个文件</translation>
    </message>
    <message>
        <source>Traces and archives (*.json *.gz *.zst *.db *.sqlite *.nsys-rep *.qdrep *.xplane.pb *trace_rank_* *.pkl *.pickle *.zip *.tar *.tgz *.xz *.bz2);;All files (*)</source>
        <translation>Trace 和压缩包 (*.json *.gz *.zst *.db *.sqlite *.nsys-rep *.qdrep *.xplane.pb *trace_rank_* *.pkl *.pickle *.zip *.tar *.tgz *.xz *.bz2);;所有文件 (*)</translation>
    </message>
    <message>
        <source>Copies fill %1 of the critical path.</source>
        <translation>拷贝占关键路径的 %1。</translation>
    </message>
    <message>
        <source>the database is cut or damaged, and none of its events can be read</source>
        <translation>数据库已被截断或损坏，其中的事件均无法读取</translation>
    </message>
    <message>
        <source>%1 could not be started (%2)</source>
        <translation>无法启动 %1（%2）</translation>
    </message>
    <message>
        <source>it crashed or was killed</source>
        <translation>它已崩溃或被终止</translation>
    </message>
    <message>
        <source>exit status %1</source>
        <translation>退出状态 %1</translation>
    </message>
    <message>
        <source>it wrote no timeline</source>
        <translation>它没有写出时间线</translation>
    </message>
    <message>
        <source>the export by %1 failed (%2)</source>
        <translation>%1 导出失败（%2）</translation>
    </message>
    <message>
        <source>the export by %1 failed (%2), and its last lines were &quot;%3&quot;</source>
        <translation>%1 导出失败（%2），其最后几行输出为“%3”</translation>
    </message>
    <message>
        <source>it is a report of Nsight Systems, which only nsys can read, and nsys is not on the PATH. Where it is installed, run &quot;%1&quot; and open the result</source>
        <translation>它是 Nsight Systems 的报告，只有 nsys 能读取，而 PATH 中没有 nsys。请在装有它的机器上运行“%1”，然后打开结果</translation>
    </message>
    <message>
        <source>it is a report of Nsight Systems, which only nsys can read. Rankline has nsys export it into the workspace if you agree in the window or add --export-reports. Or run &quot;%1&quot; and open the result</source>
        <translation>它是 Nsight Systems 的报告，只有 nsys 能读取。若在窗口中同意或加上 --export-reports，Rankline 会让 nsys 将其导出到工作区。也可以运行“%1”，然后打开结果</translation>
    </message>
    <message>
        <source>it is a database of rocprofv3, which Rankline does not read yet. Turn it into JSON with ROCm&apos;s rocpd and Perfetto&apos;s traceconv: run &quot;%1&quot; and open the result</source>
        <translation>它是 rocprofv3 的数据库，Rankline 尚不能读取。请用 ROCm 的 rocpd 和 Perfetto 的 traceconv 将其转为 JSON：运行“%1”，然后打开结果</translation>
    </message>
    <message>
        <source>it is a trace in Perfetto&apos;s protobuf format, which Rankline does not read yet. Turn it into JSON with Perfetto&apos;s traceconv: run &quot;%1&quot; and open the result</source>
        <translation>它是 Perfetto protobuf 格式的 Trace，Rankline 尚不能读取。请用 Perfetto 的 traceconv 将其转为 JSON：运行“%1”，然后打开结果</translation>
    </message>
    <message>
        <source>one of its records takes more than %1</source>
        <translation>其中一条记录超过 %1</translation>
    </message>
    <message>
        <source>it became shorter while it was read</source>
        <translation>它在读取过程中变短了</translation>
    </message>
    <message>
        <source>it is cut, damaged or compressed, so the JSON beside it is shown</source>
        <translation>它已被截断、损坏或压缩，因此显示其旁边的 JSON</translation>
    </message>
    <message>
        <source>the names of one of its planes take more than %1</source>
        <translation>其中一个 Plane 的名称超过 %1</translation>
    </message>
    <message>
        <source>its events unfold to more than %1 times its size</source>
        <translation>其事件展开后超过文件大小的 %1 倍</translation>
    </message>
    <message>
        <source>events of %1 that are torn or have lost their names: %2</source>
        <translation>%1 中不完整或丢失名称的事件：%2</translation>
    </message>
    <message>
        <source>arguments in %1 that have lost their names: %2</source>
        <translation>%1 中丢失名称的参数：%2</translation>
    </message>
    <message>
        <source>it is no XPlane profile, or is cut or damaged before the names of its first events, which follow them in the file</source>
        <translation>它不是 XPlane 性能数据，或在首批事件的名称（位于事件之后）之前已被截断或损坏</translation>
    </message>
    <message>
        <source>one of its planes has more than %1 lines</source>
        <translation>其中一个 Plane 有超过 %1 条 Line</translation>
    </message>
    <message>
        <source>the end of %1</source>
        <translation>%1 的末尾</translation>
    </message>
    <message>
        <source>it has more than %1 planes</source>
        <translation>它有超过 %1 个 Plane</translation>
    </message>
    <message>
        <source>the end of the file</source>
        <translation>文件的末尾</translation>
    </message>
    <message>
        <source>the end of a line of %1</source>
        <translation>%1 中某条 Line 的末尾</translation>
    </message>
    <message>
        <source>names or arguments of %1</source>
        <translation>%1 的名称或参数</translation>
    </message>
    <message>
        <source>Files looked at: %1. Rankline opens Ascend profiler folders, Kineto and Chrome traces, Nsight Systems exports, XPlane files and PyTorch&apos;s flight-recorder dumps.</source>
        <translation>已查看的文件：%1。Rankline 可打开昇腾 Profiler 文件夹、Kineto 与 Chrome Trace、Nsight Systems 导出文件、XPlane 文件以及 PyTorch Flight Recorder 转储。</translation>
    </message>
    <message>
        <source>--select needs a rank and a slice&apos;s id, as in 2:1045, or two times, as in 1ms..3ms, not &quot;%1&quot;</source>
        <translation>--select 需要 Rank 和切片 id（如 2:1045），或两个时间（如 1ms..3ms），而不是“%1”</translation>
    </message>
    <message>
        <source>--why needs a slice from --select, and cannot go with --path</source>
        <translation>--why 需要用 --select 选择一个切片，且不能与 --path 同用</translation>
    </message>
    <message>
        <source>--path, --findings, --select and --flows need a figure: a .png, .svg or .pdf file</source>
        <translation>--path、--findings、--select 和 --flows 只适用于图片：.png、.svg 或 .pdf 文件</translation>
    </message>
    <message>
        <source>Outline a slice and draw its arrows, as in 2:1045, or mark a time, as in 1ms..3ms.</source>
        <translation>勾出一个切片并画出其箭头（如 2:1045），或标出一段时间（如 1ms..3ms）。</translation>
    </message>
    <message>
        <source>Draw what the selected slice waited for, and dim the rest.</source>
        <translation>画出所选切片等待的工作，并淡化其余部分。</translation>
    </message>
    <message>
        <source>Draw the flows of this category, or &quot;messages&quot; for sends. May be repeated.</source>
        <translation>画出该类别的连线；&quot;messages&quot; 表示发送。可重复使用。</translation>
    </message>
    <message>
        <source>Finding: %1</source>
        <translation>分析结果：%1</translation>
    </message>
    <message>
        <source>gains %1</source>
        <translation>可节省 %1</translation>
    </message>
    <message>
        <source>Step %1</source>
        <translation>迭代 %1</translation>
    </message>
    <message>
        <source>Lane of rank %1, %2</source>
        <translation>Rank %1 的泳道，%2</translation>
    </message>
    <message>
        <source>Data</source>
        <translation>数据</translation>
    </message>
    <message>
        <source>Overview</source>
        <translation>概览</translation>
    </message>
    <message>
        <source>Step Times</source>
        <translation>迭代耗时</translation>
    </message>
    <message>
        <source>Traffic</source>
        <translation>流量</translation>
    </message>
    <message>
        <source>Waits</source>
        <translation>等待</translation>
    </message>
    <message>
        <source>Alignment</source>
        <translation>对齐</translation>
    </message>
    <message>
        <source>SQL</source>
        <translation>SQL</translation>
    </message>
    <message>
        <source>Who is slow?</source>
        <translation>谁慢了？</translation>
    </message>
    <message>
        <source>What changed?</source>
        <translation>发生了什么变化？</translation>
    </message>
    <message>
        <source>Why did it hang?</source>
        <translation>为什么卡死？</translation>
    </message>
    <message>
        <source>Four ranks train together, and one keeps the others waiting.</source>
        <translation>四个 Rank 一起训练，其中一个让其他 Rank 等待。</translation>
    </message>
    <message>
        <source>Two runs of one model. After an edit, each step takes longer.</source>
        <translation>同一模型的两次运行。一次修改之后，每次迭代都变慢了。</translation>
    </message>
    <message>
        <source>Flight-recorder dumps of four ranks that never finished.</source>
        <translation>四个始终未能结束的 Rank 的 Flight Recorder 转储。</translation>
    </message>
    <message>
        <source>Group %1</source>
        <translation>通信域 %1</translation>
    </message>
    <message>
        <source>Transfer, or waiting for a missing rank</source>
        <translation>传输，或等待缺失的 Rank</translation>
    </message>
    <message>
        <source>Waiting for others</source>
        <translation>等待其他 Rank</translation>
    </message>
    <message>
        <source>Recording</source>
        <translation>采集时长</translation>
    </message>
    <message>
        <source>no steps recorded</source>
        <translation>没有记录迭代</translation>
    </message>
    <message>
        <source>from one step</source>
        <translation>来自一次迭代</translation>
    </message>
    <message>
        <source>mean of %1 steps</source>
        <translation>%1 次迭代的平均值</translation>
    </message>
    <message>
        <source>The host</source>
        <translation>Host</translation>
    </message>
    <message>
        <source>Bound by</source>
        <translation>受限于</translation>
    </message>
    <message>
        <source>on the critical path</source>
        <translation>按关键路径</translation>
    </message>
    <message>
        <source>predicted, %1 less</source>
        <translation>预测值，减少 %1</translation>
    </message>
    <message>
        <source>root of the hang</source>
        <translation>卡死的根因</translation>
    </message>
    <message>
        <source>slow stage</source>
        <translation>慢流水线阶段</translation>
    </message>
    <message>
        <source>late</source>
        <translation>迟到</translation>
    </message>
    <message>
        <source>late in %1</source>
        <translation>因 %1 迟到</translation>
    </message>
    <message>
        <source>Not overlapped</source>
        <translation>未掩盖</translation>
    </message>
    <message>
        <source>With PyTorch&apos;s profiler, pass this to profile():</source>
        <translation>使用 PyTorch 的 profiler 时，向 profile() 传入：</translation>
    </message>
    <message>
        <source>With PyTorch&apos;s profiler, give profile() a schedule, and end each step with:</source>
        <translation>使用 PyTorch 的 profiler 时，给 profile() 设置 schedule，并在每次迭代末尾调用：</translation>
    </message>
    <message>
        <source>With PyTorch&apos;s profiler, record the host&apos;s activity too, and pass this to profile():</source>
        <translation>使用 PyTorch 的 profiler 时，同时记录 Host 活动，并向 profile() 传入：</translation>
    </message>
    <message>
        <source>With torch_npu&apos;s profiler, pass this to profile():</source>
        <translation>使用 torch_npu 的 profiler 时，向 profile() 传入：</translation>
    </message>
    <message>
        <source>With torch_npu&apos;s profiler, give profile() a schedule, and end each step with:</source>
        <translation>使用 torch_npu 的 profiler 时，给 profile() 设置 schedule，并在每次迭代末尾调用：</translation>
    </message>
    <message>
        <source>Trace NVTX with nsys, and put each step into a numbered range:</source>
        <translation>用 nsys 跟踪 NVTX，并把每次迭代放进带编号的区间：</translation>
    </message>
    <message>
        <source>PyTorch&apos;s own profiler records them, with:</source>
        <translation>PyTorch 自带的 profiler 可以记录它们，需传入：</translation>
    </message>
    <message>
        <source>Nsight&apos;s memory usage is not read. Use PyTorch&apos;s own profiler, with:</source>
        <translation>不读取 Nsight 的内存用量。请使用 PyTorch 自带的 profiler，并传入：</translation>
    </message>
    <message>
        <source>Give nsys profile these options:</source>
        <translation>给 nsys profile 加上这些选项：</translation>
    </message>
    <message>
        <source>With JAX, mark each step like this. TensorFlow&apos;s Trace takes the same step_num.</source>
        <translation>使用 JAX 时，像这样标记每次迭代。TensorFlow 的 Trace 接受同样的 step_num。</translation>
    </message>
    <message>
        <source>XLA&apos;s profiler ties a task to its launch only on a GPU. Open the .xplane.pb file of such a run.</source>
        <translation>XLA 的 profiler 只在 GPU 上把任务与其下发关联。请打开这类运行的 .xplane.pb 文件。</translation>
    </message>
    <message>
        <source>Wait for the device&apos;s results before the trace ends, and open the .xplane.pb file. With JAX:</source>
        <translation>在采集结束前等待设备的结果，并打开 .xplane.pb 文件。使用 JAX 时：</translation>
    </message>
    <message>
        <source>Start PyTorch with these variables, and open the folder of the dumps:</source>
        <translation>用这些环境变量启动 PyTorch，然后打开转储所在的文件夹：</translation>
    </message>
    <message>
        <source>Open the flight recorder&apos;s pickles. Its JSON dumps leave the stacks out.</source>
        <translation>请打开 Flight Recorder 的 pickle 转储。JSON 转储不含调用栈。</translation>
    </message>
    <message>
        <source>No steps</source>
        <translation>没有迭代</translation>
    </message>
    <message>
        <source>Steps show which iteration was slow, and on which rank. If a range in the timeline repeats with each step, right-click it to take it as the step.</source>
        <translation>有了迭代才能看出哪一次慢、慢在哪个 Rank。如果时间线中有区间随每次迭代重复，可右键点击它，把它当作迭代。</translation>
    </message>
    <message>
        <source>No device work</source>
        <translation>没有设备任务</translation>
    </message>
    <message>
        <source>This needs the kernels that ran on a device. For a job without one, Stacks shows the host&apos;s operators by host time.</source>
        <translation>这里需要在设备上运行的 Kernel。对于不用设备的任务，调用栈页面按 Host 耗时列出 Host 算子。</translation>
    </message>
    <message>
        <source>No host calls</source>
        <translation>没有 Host 调用</translation>
    </message>
    <message>
        <source>Host time comes from the operators and ranges of the host&apos;s threads.</source>
        <translation>Host 耗时来自 Host 线程上的算子和区间。</translation>
    </message>
    <message>
        <source>No launches</source>
        <translation>没有下发记录</translation>
    </message>
    <message>
        <source>They tie each task to the host call that started it, and so tell how far the host runs ahead.</source>
        <translation>它们把每个任务与启动它的 Host 调用关联起来，由此可知 Host 领先多少。</translation>
    </message>
    <message>
        <source>No shapes for a roofline</source>
        <translation>没有绘制 Roofline 所需的形状</translation>
    </message>
    <message>
        <source>It needs the shapes of matrix products, convolutions or attention. A replayed graph records none.</source>
        <translation>需要矩阵乘、卷积或注意力的形状。重放的图不记录形状。</translation>
    </message>
    <message>
        <source>No collectives</source>
        <translation>没有集合通信</translation>
    </message>
    <message>
        <source>Record steps in which several ranks communicate. With gradient accumulation, include an optimizer step.</source>
        <translation>请采集有多个 Rank 通信的迭代。使用梯度累积时，需包含一次优化器更新。</translation>
    </message>
    <message>
        <source>No message sizes</source>
        <translation>没有消息大小</translation>
    </message>
    <message>
        <source>Bandwidth needs the size of each collective as well as its time.</source>
        <translation>计算带宽既需要每次集合通信的耗时，也需要其大小。</translation>
    </message>
    <message>
        <source>No times of single links</source>
        <translation>没有单条链路的耗时</translation>
    </message>
    <message>
        <source>They tell which link between two ranks is slow.</source>
        <translation>它们能指出两个 Rank 之间哪条链路慢。</translation>
    </message>
    <message>
        <source>No allocations</source>
        <translation>没有内存分配记录</translation>
    </message>
    <message>
        <source>They show each allocator&apos;s peak, which operators hold it, and what grows from step to step.</source>
        <translation>它们能显示各分配器的峰值、由哪些算子占用，以及什么在逐次迭代增长。</translation>
    </message>
    <message>
        <source>No calls to compare</source>
        <translation>没有可比较的调用</translation>
    </message>
    <message>
        <source>Finding who waits for whom needs each rank&apos;s latest collectives, as a flight recorder dumps them.</source>
        <translation>要找出谁在等谁，需要各 Rank 最近的集合通信，即 Flight Recorder 转储的内容。</translation>
    </message>
    <message>
        <source>No Python stacks</source>
        <translation>没有 Python 调用栈</translation>
    </message>
    <message>
        <source>They tell from which line each rank made its call.</source>
        <translation>它们能指出各 Rank 是从哪一行发起调用的。</translation>
    </message>
    <message>
        <source>%1 in the chosen ranks and time</source>
        <translation>所选 Rank 和时间内%1</translation>
    </message>
    <message>
        <source>Tick more ranks, or choose the whole capture. If that has none either, record again.</source>
        <translation>请勾选更多 Rank，或选择整次采集。如果仍然没有，请重新采集。</translation>
    </message>
    <message>
        <source>Rank %1 has no slice %2.</source>
        <translation>Rank %1 没有切片 %2。</translation>
    </message>
    <message>
        <source>Nothing that this slice waited for was recorded.</source>
        <translation>未记录到此切片所等待的任何内容。</translation>
    </message>
    <message>
        <source>Only some of the flows are drawn.</source>
        <translation>只画出了部分连线。</translation>
    </message>
    <message>
        <source>What the selected slice waited for</source>
        <translation>所选切片等待的工作</translation>
    </message>
    <message>
        <source>A whole bar is one step.</source>
        <translation>一整条代表一次迭代。</translation>
    </message>
    <message>
        <source>A whole bar is the recording.</source>
        <translation>一整条代表整次采集。</translation>
    </message>
    <message>
        <source>Rank %1, step %2: %3</source>
        <translation>Rank %1，迭代 %2：%3</translation>
    </message>
    <message>
        <source>Step times</source>
        <translation>迭代耗时</translation>
    </message>
    <message>
        <source>The median of the ranks in each step, within the band of all. A ring marks an outlier.</source>
        <translation>每次迭代中各 Rank 的中位数，色带为所有 Rank 的范围。圆环标出异常值。</translation>
    </message>
    <message>
        <source>The evidence</source>
        <translation>证据</translation>
    </message>
    <message>
        <source>Summaries and data</source>
        <translation>汇总与数据</translation>
    </message>
    <message>
        <source>The other ranks wait for this.</source>
        <translation>其他 Rank 在等它。</translation>
    </message>
    <message>
        <source>It has no counterpart on another rank, so how much of it is waiting cannot be told.</source>
        <translation>它在其他 Rank 上没有对应的调用，因此无法判断其中多少是等待。</translation>
    </message>
    <message>
        <source>%1: %2 of waiting, then %3 of transfer</source>
        <translation>%1：等待 %2，然后传输 %3</translation>
    </message>
    <message>
        <source>Counters</source>
        <translation>计数器</translation>
    </message>
    <message>
        <source>Waiting for another rank</source>
        <translation>等待其他 Rank</translation>
    </message>
    <message>
        <source>Culprit and cause</source>
        <translation>问题 Rank 及原因</translation>
    </message>
    <message>
        <source>waiting</source>
        <translation>等待</translation>
    </message>
    <message>
        <source>typical</source>
        <translation>典型</translation>
    </message>
    <message>
        <source>(none)</source>
        <translation>（无）</translation>
    </message>
    <message>
        <source>Steps</source>
        <comment>a page</comment>
        <translation>迭代</translation>
    </message>
    <message>
        <source>Follow the critical path of step %1, or compare it with another.</source>
        <translation>请查看迭代 %1 的关键路径，或将它与另一次迭代对比。</translation>
    </message>
    <message>
        <source>--reference has no effect without --align auto or --anchor.</source>
        <translation>没有 --align auto 或 --anchor 时，--reference 不起作用。</translation>
    </message>
    <message>
        <source>Align on this op of the reference rank: its name or label, or a part of it.</source>
        <translation>按基准 Rank 的此算子对齐：给出其名称或标签，或其中一部分。</translation>
    </message>
    <message>
        <source>Colour the slices whose name or label matches. May be repeated.</source>
        <translation>为名称或标签匹配的切片着色。可重复使用。</translation>
    </message>
    <message>
        <source>Use the colour rules in this file, as the window exports them.</source>
        <translation>使用此文件中的颜色规则（格式与窗口导出的相同）。</translation>
    </message>
    <message>
        <source>--color-rules needs a figure: a .png, .svg or .pdf file</source>
        <translation>--color-rules 只能用于图片：.png、.svg 或 .pdf 文件</translation>
    </message>
    <message>
        <source>No rank of the newest capture could be read. Choose another with --capture.</source>
        <translation>最新一次采集中没有可读取的 Rank。请用 --capture 选择其他采集。</translation>
    </message>
    <message>
        <source>Which recording to use, counting from 0. The default is the newest.</source>
        <translation>使用第几次采集，从 0 起计。默认为最新一次。</translation>
    </message>
    <message>
        <source>Both sides are capture %1, which is the newest. Name another.</source>
        <translation>两侧都是采集 %1，即最新一次。请指定另一次采集。</translation>
    </message>
    <message>
        <source>Give either --hide-python or --show-python</source>
        <translation>--hide-python 和 --show-python 只能给出一个</translation>
    </message>
    <message>
        <source>With --folded, keep the Python stacks although the window hides them.</source>
        <translation>与 --folded 同用时，即使窗口隐藏了 Python 调用栈也保留它们。</translation>
    </message>
    <message>
        <source>Show the ranks, lanes and rows that the window last showed.</source>
        <translation>显示窗口上次显示的 rank、泳道和行。</translation>
    </message>
    <message>
        <source>Run read-only SQL.
The tables are %1.</source>
        <translation>运行只读 SQL。
可用的表有 %1。</translation>
    </message>
    <message>
        <source>Fit the figure to this height. With 0, the lanes decide it.</source>
        <translation>使图适应此高度。为 0 时由泳道决定。</translation>
    </message>
    <message>
        <source>Fit the figure to a 16:9 slide or to a paper&apos;s column.</source>
        <translation>使图适应 16:9 幻灯片或论文的一栏。</translation>
    </message>
    <message>
        <source>The output cannot be written: %1.</source>
        <translation>无法写入输出：%1。</translation>
    </message>
    <message>
        <source>There is nothing to prune.</source>
        <translation>没有可清理的内容。</translation>
    </message>
    <message>
        <source>Pruning removes this:</source>
        <translation>清理将移除以下内容：</translation>
    </message>
    <message>
        <source>A profile that was moved, or lies on another machine, is listed too. Remove all this?</source>
        <translation>已移动或位于其他机器上的性能数据也会列出。要全部移除吗？</translation>
    </message>
    <message>
        <source>Nothing was removed. --yes prunes without asking.</source>
        <translation>未移除任何内容。使用 --yes 可不经询问直接清理。</translation>
    </message>
    <message>
        <source>Pruned %1</source>
        <translation>已清理 %1</translation>
    </message>
    <message>
        <source>Prune without asking.</source>
        <translation>不经询问直接清理。</translation>
    </message>
    <message>
        <source>The profile holds {count} captures, and this answer is for “{detail}”. The newest is the default; choose another in the toolbar or with --capture.</source>
        <translation>性能数据包含 {count} 次采集，本结果针对“{detail}”。默认使用最新一次；可在工具栏或用 --capture 选择其他采集。</translation>
    </message>
    <message>
        <source>the folder cannot be created (%1)</source>
        <translation>无法创建文件夹（%1）</translation>
    </message>
    <message>
        <source>%1 holds %2 captures, of which “%3” is compared.</source>
        <translation>%1 包含 %2 次采集，参与比较的是“%3”。</translation>
    </message>
    <message>
        <source>Both sides are one and the same recording.</source>
        <translation>两侧是同一份采集数据。</translation>
    </message>
    <message>
        <source>The longest is step %1 of %2, with %3.</source>
        <translation>最长的是 %2 的迭代 %1，耗时 %3。</translation>
    </message>
    <message>
        <source>The mean step went from %1 to %2, but the steps vary too much to be sure of that.</source>
        <translation>平均迭代耗时从 %1 变为 %2，但各迭代波动太大，无法确定。</translation>
    </message>
    <message>
        <source>Part of a run is missing, so this is for the rest. %1</source>
        <translation>有一次运行不完整，以下结论只针对其余部分。%1</translation>
    </message>
    <message>
        <source>%1 does not finish. %2</source>
        <translation>%1 没有跑完。%2</translation>
    </message>
    <message>
        <source>%1 lacks ranks that the other run has: %2.</source>
        <translation>%1 缺少另一次运行具有的 Rank：%2。</translation>
    </message>
    <message>
        <source>%1 mixes runs: these ranks were not recorded when the others were: %2.</source>
        <translation>%1 混有多次运行：这些 Rank 与其他 Rank 不是同时采集的：%2。</translation>
    </message>
    <message>
        <source>%1 lacks the device&apos;s records that the other run has, on these ranks: %2.</source>
        <translation>%1 在这些 Rank 上缺少另一次运行具有的 Device 记录：%2。</translation>
    </message>
    <message>
        <source>%1 may have stopped early: it has %2 of the %3 steps that the base has. If that is meant, choose the steps to compare.</source>
        <translation>%1 可能提前终止：基线有 %3 个迭代，而它只有 %2 个。若是有意为之，请指定要对比的迭代。</translation>
    </message>
    <message>
        <source>Whether the step is within the limit cannot be told. %1</source>
        <translation>无法判断迭代耗时是否在阈值之内。%1</translation>
    </message>
    <message>
        <source>The mean step is %1% slower, which is above the limit of %2%, but the steps vary too much to be sure. Look for a stall, or record more steps.</source>
        <translation>平均迭代耗时增加了 %1%，超过 %2% 的阈值，但各迭代波动太大，无法确定。请排查卡顿，或采集更多迭代。</translation>
    </message>
    <message>
        <source>The mean step is %1% slower, which is above the limit of %2%, but there are too few steps to be sure. Record at least three.</source>
        <translation>平均迭代耗时增加了 %1%，超过 %2% 的阈值，但迭代太少，无法确定。请至少采集三个迭代。</translation>
    </message>
    <message>
        <source>The mean step is within the limit of %1%.</source>
        <translation>平均迭代耗时在 %1% 的阈值之内。</translation>
    </message>
    <message>
        <source>There are too few steps to know the noise. Record at least three.</source>
        <translation>迭代太少，无法得知噪声大小。请至少采集三个迭代。</translation>
    </message>
    <message>
        <source>Noise could hide up to %1%. Record more steps.</source>
        <translation>噪声最多可掩盖 %1% 的变化。请采集更多迭代。</translation>
    </message>
    <message>
        <source>it is a device or a pipe, which would be replaced</source>
        <translation>它是设备或管道，写入会将其替换</translation>
    </message>
    <message>
        <source>rows without a name or a duration: %1</source>
        <translation>缺少名称或时长的行：%1</translation>
    </message>
    <message>
        <source>none of its rows adds to a kernel of the timeline</source>
        <translation>其中没有任何一行能对应到时间线上的 kernel</translation>
    </message>
    <message>
        <source>line %1 has more cells than the header, and was left out</source>
        <translation>第 %1 行的单元格多于表头，已略去</translation>
    </message>
    <message>
        <source>%1; further such cases: %2</source>
        <translation>%1；其他类似情况：%2 处</translation>
    </message>
    <message>
        <source>&quot;%1&quot; under %2 in line %3 is ambiguous, as its mark may group thousands or begin the decimals; save the file with decimal points and without grouping</source>
        <translation>第 %3 行 %2 列的“%1”有歧义，其中的符号可能是千位分隔符，也可能是小数点；请以小数点且不带千位分隔符的格式保存该文件</translation>
    </message>
    <message>
        <source>it has a write-ahead log, and no temporary copy could be made to read it (%1)</source>
        <translation>它带有预写日志，但无法创建用于读取的临时副本（%1）</translation>
    </message>
    <message>
        <source>Op</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>As the timeline labels it</source>
        <translation>与时间线上的标签一致</translation>
    </message>
    <message>
        <source>Wait</source>
        <translation>等待</translation>
    </message>
    <message>
        <source>How long this rank waited for the others, also for one that is not loaded if the profiler recorded that</source>
        <translation>此 Rank 等待其他 Rank 的时长；若性能分析器有记录，也包括等待未加载 Rank 的时间</translation>
    </message>
    <message>
        <source>the folder is gone</source>
        <translation>该文件夹已不存在</translation>
    </message>
    <message>
        <source>%1 and %2 would share the workspace %3, so one would overwrite the other and be compared with itself. Give each a workspace of its own, or compare with a copy of this one.</source>
        <translation>%1 和 %2 将共用工作区 %3，一方会覆盖另一方并与自身比较。请为双方各指定一个工作区，或与该工作区的副本比较。</translation>
    </message>
    <message>
        <source>its lock file cannot be created</source>
        <translation>无法创建其锁文件</translation>
    </message>
    <message>
        <source>%1 (capture %2)</source>
        <translation>%1（采集 %2）</translation>
    </message>
    <message>
        <source>%1 is gone</source>
        <translation>%1 已不存在</translation>
    </message>
    <message>
        <source>The whole workspace %1, with its alignment, colours and markers, since none of its sources is where it was:</source>
        <translation>整个工作区 %1（含其对齐、颜色和标记），因为它的数据源都已不在原处：</translation>
    </message>
    <message>
        <source>From the workspace %1, the ranks whose sources are not where they were:</source>
        <translation>工作区 %1 中数据源已不在原处的 rank：</translation>
    </message>
    <message>
        <source>counters</source>
        <translation>计数器</translation>
    </message>
    <message>
        <source>Python stacks</source>
        <translation>Python 调用栈</translation>
    </message>
    <message>
        <source>minor lanes</source>
        <translation>次要泳道</translation>
    </message>
    <message>
        <source>the breakdown</source>
        <translation>耗时拆解</translation>
    </message>
    <message>
        <source>main threads</source>
        <translation>主线程</translation>
    </message>
    <message>
        <source>some device lanes</source>
        <translation>部分设备泳道</translation>
    </message>
    <message>
        <source>deep rows</source>
        <translation>深层的行</translation>
    </message>
    <message>
        <source>Only %1 of %2 ranks fit.</source>
        <translation>%2 个 rank 中只容得下 %1 个。</translation>
    </message>
    <message>
        <source>One row stands for all lanes of a rank.</source>
        <translation>每个 rank 的所有泳道合为一行。</translation>
    </message>
    <message>
        <source>Left out to fit: %1.</source>
        <translation>为适应尺寸而省略：%1。</translation>
    </message>
    <message>
        <source>Lanes of one process share a row.</source>
        <translation>同一进程的泳道共用一行。</translation>
    </message>
    <message>
        <source>Offsets up to %1.</source>
        <translation>偏移量最大为 %1。</translation>
    </message>
    <message>
        <source>Ranks not aligned: %1.</source>
        <translation>未对齐的 rank：%1。</translation>
    </message>
    <message>
        <source>The figure does not fit a height of %1: it needs about %2. Make it higher, choose fewer ranks, or leave out the title, the findings, the path or the pins.</source>
        <translation>高度 %1 容不下此图：它大约需要 %2。请增加高度、减少 rank，或去掉标题、分析结果、路径或固定的泳道。</translation>
    </message>
    <message>
        <source>The colour rule &quot;%1&quot; has no effect: earlier rules take all that it matches.</source>
        <translation>颜色规则“%1”不起作用：它匹配的切片都已被前面的规则占用。</translation>
    </message>
    <message>
        <source>The colour rule &quot;%1&quot; matches nothing in this profile. A pattern must fit the whole text, in the same case.</source>
        <translation>颜色规则“%1”在此性能数据中没有任何匹配。模式须匹配完整文本，且区分大小写。</translation>
    </message>
    <message>
        <source>The colour rules for all profiles cannot be saved in %1.</source>
        <translation>无法将用于所有性能数据的颜色规则保存到 %1。</translation>
    </message>
    <message>
        <source>rule %1 has the unknown key &quot;%2&quot;</source>
        <translation>第 %1 条规则含有未知的键“%2”</translation>
    </message>
    <message>
        <source>rule %1 needs a &quot;pattern&quot;</source>
        <translation>第 %1 条规则缺少 &quot;pattern&quot;</translation>
    </message>
    <message>
        <source>rule %1 needs a &quot;color&quot; such as &quot;#0f8a6a&quot;</source>
        <translation>第 %1 条规则需要有效的 &quot;color&quot;，例如 &quot;#0f8a6a&quot;</translation>
    </message>
    <message>
        <source>the &quot;field&quot; of rule %1 must be &quot;name&quot; or &quot;category&quot;</source>
        <translation>第 %1 条规则的 &quot;field&quot; 必须是 &quot;name&quot; 或 &quot;category&quot;</translation>
    </message>
    <message>
        <source>it is too large to be a file of rules</source>
        <translation>文件过大，不像是规则文件</translation>
    </message>
    <message>
        <source>it is not JSON in UTF-8 (line %1: %2)</source>
        <translation>不是 UTF-8 编码的 JSON（第 %1 行：%2）</translation>
    </message>
    <message>
        <source>it has no list &quot;color_rules&quot;</source>
        <translation>其中没有 &quot;color_rules&quot; 列表</translation>
    </message>
    <message>
        <source>Cannot read the colour rules in %1: %2.</source>
        <translation>无法读取 %1 中的颜色规则：%2。</translation>
    </message>
    <message>
        <source>Say why the step is slow, who is to blame, and what fixing it would gain</source>
        <translation>说明迭代为何慢、责任在谁，以及解决后的收益</translation>
    </message>
    <message>
        <source>Make slow ranks like their peers, and share uneven work out evenly.</source>
        <translation>让慢的 Rank 与同类 Rank 一样快，并把不均衡的工作量平均分配。</translation>
    </message>
    <message>
        <source>Over all steps of both runs, the mean went from %1 to %2.</source>
        <translation>按两次运行的全部迭代计，平均耗时从 %1 变为 %2。</translation>
    </message>
    <message>
        <source>Among the steps that are compared: %1</source>
        <translation>在参与比较的迭代中：%1</translation>
    </message>
    <message>
        <source>The run is too long to replay every step, and some that were left out are slower than all the rest. Step %1 takes %2.</source>
        <translation>这次运行太长，无法重放每个迭代，而未重放的迭代中有些比其余的都慢。迭代 %1 耗时 %2。</translation>
    </message>
    <message>
        <source>Record the streams&apos; synchronisation too, and watch the device&apos;s load and clock meanwhile.</source>
        <translation>请同时采集 Stream 之间的同步，并留意其间设备的负载和频率。</translation>
    </message>
    <message>
        <source>Transfers among ranks %1 take %2 times as long as in similar groups.</source>
        <translation>Rank %1 之间的传输耗时是同类通信组的 %2 倍。</translation>
    </message>
    <message>
        <source> and among </source>
        <translation> 之间以及 Rank </translation>
    </message>
    <message>
        <source>Communication is exposed on the critical path, most of all %1.</source>
        <translation>关键路径上有未被掩盖的通信，主要是 %1。</translation>
    </message>
    <message>
        <source>Jitter between the ranks costs %1 a step.</source>
        <translation>各 Rank 之间的抖动使每个迭代多花 %1。</translation>
    </message>
    <message>
        <source>Move layers from this stage to the others.</source>
        <translation>把这个阶段的一些层移到其他阶段。</translation>
    </message>
    <message>
        <source>Take that work out of the step, or give this stage fewer layers.</source>
        <translation>把这项工作移出迭代，或给这个阶段分配更少的层。</translation>
    </message>
    <message>
        <source>The profile does not say why. Compare that device&apos;s state and load with its peers&apos;.</source>
        <translation>性能数据没有给出原因。请把该设备的状态和负载与其他同类设备对比。</translation>
    </message>
    <message>
        <source>Rank %1 is slower than its peers at the same work%2.</source>
        <translation>工作量相同，Rank %1 却比同类 Rank 慢%2。</translation>
    </message>
    <message>
        <source>Ranks %1 are slower than their peers at the same work%2.</source>
        <translation>工作量相同，Rank %1 却比同类 Rank 慢%2。</translation>
    </message>
    <message>
        <source>The shapes are equal, so check the device&apos;s clock, temperature and errors.</source>
        <translation>形状相同，因此请检查设备的频率、温度和错误。</translation>
    </message>
    <message>
        <source>Rank %1 has more work than its peers%2.</source>
        <translation>Rank %1 的工作量比同类 Rank 多%2。</translation>
    </message>
    <message>
        <source>Ranks %1 have more work than their peers%2.</source>
        <translation>Rank %1 的工作量比同类 Rank 多%2。</translation>
    </message>
    <message>
        <source>Rank %1 does work that no peer does%2.</source>
        <translation>Rank %1 在做同类 Rank 都不做的工作%2。</translation>
    </message>
    <message>
        <source>Ranks %1 do work that no peer does%2.</source>
        <translation>Rank %1 在做同类 Rank 都不做的工作%2。</translation>
    </message>
    <message>
        <source>Take it out of the step, do it less often, or split it among the ranks.</source>
        <translation>把它移出迭代、降低频率，或分摊到各个 Rank。</translation>
    </message>
    <message>
        <source>Rank %1 is last in %2 of %3 collectives.</source>
        <translation>在 %3 次集合通信中，Rank %1 有 %2 次最后到达。</translation>
    </message>
    <message>
        <source>Ranks %1 are last in %2 of %3 collectives.</source>
        <translation>在 %3 次集合通信中，Rank %1 有 %2 次最后到达。</translation>
    </message>
    <message>
        <source>Let all ranks do this in the same step, or take it out of the loop.</source>
        <translation>让所有 Rank 在同一个迭代做这件事，或把它移出循环。</translation>
    </message>
    <message>
        <source>%1, but only in step %2</source>
        <translation>%1，但只发生在迭代 %2</translation>
    </message>
    <message>
        <source>%1, but only in steps %2</source>
        <translation>%1，但只发生在迭代 %2</translation>
    </message>
    <message>
        <source>Record more steps to see whether it lasts.</source>
        <translation>请采集更多迭代，看它是否持续。</translation>
    </message>
    <message>
        <source>Rank %1 stalls at changing places, such as %2.</source>
        <translation>Rank %1 在不固定的位置卡顿，例如 %2。</translation>
    </message>
    <message>
        <source>Ranks %1 stall at changing places, such as %2.</source>
        <translation>Rank %1 在不固定的位置卡顿，例如 %2。</translation>
    </message>
    <message>
        <source>No one call is the cause. Give each rank cores of its own, and look for other threads and processes that take them.</source>
        <translation>原因不在某一个调用。请给每个 Rank 分配独占的核，并排查占用这些核的其他线程和进程。</translation>
    </message>
    <message>
        <source>Imbalance</source>
        <translation>负载不均</translation>
    </message>
    <message>
        <source>%1 With the other findings fixed, fixing it would save %2.</source>
        <translation>%1 在其他问题解决之后，解决它可节省 %2。</translation>
    </message>
    <message>
        <source>%1 Fixing it alone would save %2.</source>
        <translation>%1 单独解决它可节省 %2。</translation>
    </message>
    <message>
        <source>What fixing it would save a step, once the findings above it are fixed</source>
        <translation>在排在前面的问题解决之后，解决它可为每个迭代节省的时间</translation>
    </message>
    <message>
        <source>gaps on the device</source>
        <translation>设备上的空隙</translation>
    </message>
    <message>
        <source>The run is long. All %2 steps are judged, and gains come from replaying %1 that stand for them.</source>
        <translation>这次运行较长。全部 %2 个迭代都参与了判断，收益来自对其中 %1 个有代表性的迭代的重放。</translation>
    </message>
    <message>
        <source>Only one rank is loaded, so who waited for whom cannot be known.</source>
        <translation>只加载了一个 Rank，因此无法得知谁在等谁。</translation>
    </message>
    <message>
        <source>No work was recorded.</source>
        <translation>没有采集到任何工作。</translation>
    </message>
    <message>
        <source>With all fixed</source>
        <translation>全部解决后</translation>
    </message>
    <message>
        <source>%1 may cost up to %2 more.</source>
        <translation>此外，%1最多还可能耗费 %2。</translation>
    </message>
    <message>
        <source>The pipeline bubble</source>
        <translation>流水线气泡</translation>
    </message>
    <message>
        <source>Fixing it alone gains little, since other ranks are nearly as late.</source>
        <translation>单独解决它收益不大，因为其他 Rank 几乎同样迟。</translation>
    </message>
    <message>
        <source>Fixing it alone would save %1.</source>
        <translation>单独解决它可节省 %1。</translation>
    </message>
    <message>
        <source>At best, fixing it would take %1 from %2 to %3</source>
        <translation>解决它最多可使%1从 %2 降到 %3</translation>
    </message>
    <message>
        <source>With the earlier findings fixed, this could at best take %1 from %2 to %3</source>
        <translation>在前面的问题解决之后，这最多可使%1从 %2 降到 %3</translation>
    </message>
    <message>
        <source>Fixing it would take %1 from %2 to %3</source>
        <translation>解决它可使%1从 %2 降到 %3</translation>
    </message>
    <message>
        <source>With the earlier findings fixed, this would take %1 from %2 to %3</source>
        <translation>在前面的问题解决之后，这可使%1从 %2 降到 %3</translation>
    </message>
    <message>
        <source>Each gain counts once the findings above it are fixed.</source>
        <translation>每项收益都以排在前面的问题已解决为前提。</translation>
    </message>
    <message>
        <source>The shapes are equal, so check the number of threads, the core binding and what else runs on those cores.</source>
        <translation>形状相同，因此请检查线程数、绑核设置，以及这些核上还运行着什么。</translation>
    </message>
    <message>
        <source>Split it evenly among the ranks, for instance batches by their tokens or experts by their load.</source>
        <translation>请把它平均分给各个 Rank，例如批次按 token 数、专家按负载。</translation>
    </message>
    <message>
        <source>In %1 of %2 steps a rank is late in %3, and not always the same rank.</source>
        <translation>在 %2 次迭代中，有 %1 次出现某个 Rank 因 %3 而迟到，且并非总是同一个 Rank。</translation>
    </message>
    <message>
        <source>Record Python stacks to see what it is. If it is garbage collection, let all ranks collect in the same step.</source>
        <translation>请采集 Python 调用栈以查明原因。若是垃圾回收，请让所有 Rank 在同一次迭代中回收。</translation>
    </message>
    <message>
        <source>The ranks take unequal times for equal work, most of all in %1, and which is slowest varies.</source>
        <translation>各 Rank 工作量相同而耗时不等，主要在 %1，且最慢的 Rank 不固定。</translation>
    </message>
    <message>
        <source>Work is uneven among the ranks, most of all in %1, and which rank has the most varies.</source>
        <translation>各 Rank 的工作量不均衡，主要在 %1，且最重的 Rank 不固定。</translation>
    </message>
    <message>
        <source>With all ranks balanced</source>
        <translation>均衡所有 Rank 之后</translation>
    </message>
    <message>
        <source>No kernels were recorded on rank %1, so its work cannot be compared with that of the others.</source>
        <translation>Rank %1 没有记录到任何 Kernel，因此无法将其工作与其他 Rank 比较。</translation>
    </message>
    <message>
        <source>Record the device&apos;s activity on all ranks, and check that each profile is complete.</source>
        <translation>请在所有 Rank 上记录设备活动，并检查每份性能数据是否完整。</translation>
    </message>
    <message>
        <source>The host of rank %1 was not recorded, so it cannot be compared with the other hosts.</source>
        <translation>Rank %1 的主机未被记录，因此无法与其他主机比较。</translation>
    </message>
    <message>
        <source>Record Python stacks and shapes, and more steps.</source>
        <translation>请记录 Python 调用栈和形状，并记录更多迭代。</translation>
    </message>
    <message>
        <source>Record the communication library&apos;s ranges or arguments too, which name the groups.</source>
        <translation>请同时采集通信库的区间或参数，其中含有通信域的名称。</translation>
    </message>
    <message>
        <source>The devices do no work in step %1, the last, which is left out of the findings.</source>
        <translation>设备在最后一个迭代 %1 中没有工作，该迭代不计入结论。</translation>
    </message>
    <message>
        <source>Exposed transfer</source>
        <translation>未掩盖的传输</translation>
    </message>
    <message>
        <source>The part of Not Overlapped in which the rank only waited for another</source>
        <translation>“未掩盖通信”中该 Rank 仅在等待其他 Rank 的部分</translation>
    </message>
    <message>
        <source>In the mean step.</source>
        <translation>按平均迭代计。</translation>
    </message>
    <message>
        <source>--candidate takes RANK=K, as in 3=1, not &quot;%1&quot;.</source>
        <translation>--candidate 的格式为 RANK=K，例如 3=1，而不是“%1”。</translation>
    </message>
    <message>
        <source>--candidate chooses within the automatic alignment, without --reset or --anchor.</source>
        <translation>--candidate 用于自动对齐，不能与 --reset 或 --anchor 同用。</translation>
    </message>
    <message>
        <source>Take each process, or each thread, of a trace as a rank.</source>
        <translation>将 trace 中的每个进程或每个线程视为一个 Rank。</translation>
    </message>
    <message>
        <source>Several offsets fit its calls about equally well</source>
        <translation>有多个偏移与其调用的吻合程度相近</translation>
    </message>
    <message>
        <source>Rank %1 has %2 candidates, so there is no number %3.</source>
        <translation>Rank %1 有 %2 个候选偏移，因此没有第 %3 个。</translation>
    </message>
    <message>
        <source>%1 later</source>
        <translation>晚 %1</translation>
    </message>
    <message>
        <source>%1 earlier</source>
        <translation>早 %1</translation>
    </message>
    <message>
        <source>Ranks {detail} hold the same events at the same times, so their files are probably copies of one.</source>
        <translation>Rank {detail} 含有时间完全相同的事件，它们的文件很可能是同一文件的副本。</translation>
    </message>
    <message>
        <source>The kernel %1 counts as computing but seems to wait for other ranks, so a late rank may be hidden in it.</source>
        <translation>Kernel %1 被计为计算，但它似乎在等待其他 Rank，因此可能掩盖了迟到的 Rank。</translation>
    </message>
    <message>
        <source>If it communicates, right-click it or name it with --communication GLOB.</source>
        <translation>如果它确实在通信，请右键单击它，或用 --communication GLOB 指定。</translation>
    </message>
    <message>
        <source>This is a cluster&apos;s summary without a timeline, so it shows the totals of steps, collectives and links but not their causes.</source>
        <translation>这是没有时间线的集群汇总数据，只能显示迭代、集合通信和链路的合计，无法说明原因。</translation>
    </message>
    <message>
        <source>Compare the ranks in the tables of steps and communication, and then open the profiles of those that stand out.</source>
        <translation>请在迭代表和通信表中比较各 Rank，再打开异常 Rank 的性能数据。</translation>
    </message>
    <message>
        <source>Rank %1 recorded trouble on its network (%2).</source>
        <translation>Rank %1 记录到网络异常（%2）。</translation>
    </message>
    <message>
        <source>If its %1 processes are workers, take them as ranks: --rank-by process.</source>
        <translation>如果其中的 %1 个进程是工作单元，可将它们视为 Rank：--rank-by process。</translation>
    </message>
    <message>
        <source>If its %1 threads are workers, take them as ranks: --rank-by thread.</source>
        <translation>如果其中的 %1 个线程是工作单元，可将它们视为 Rank：--rank-by thread。</translation>
    </message>
    <message>
        <source>To compare the ranks, align them on a slice that they share.</source>
        <translation>要比较各 Rank，请按它们共有的切片对齐。</translation>
    </message>
    <message>
        <source>For a verdict, record with the framework&apos;s profiler.</source>
        <translation>要得到结论，请用框架自带的 profiler 记录。</translation>
    </message>
    <message>
        <source>What bounds this job cannot be told.</source>
        <translation>无法判断此作业的瓶颈。</translation>
    </message>
    <message>
        <source>a call without an entry</source>
        <translation>没有条目的调用</translation>
    </message>
    <message>
        <source>Whether the job hangs cannot be known: no calls were dumped for %1.</source>
        <translation>无法判断作业是否卡死：%1 的转储中没有任何调用。</translation>
    </message>
    <message>
        <source>Dump again with the calls included, and with a trace buffer larger than 0.</source>
        <translation>请重新转储并包含调用，且缓冲区大小须大于 0。</translation>
    </message>
    <message>
        <source>Who waits for whom cannot be known: the unfinished calls of %1 name no peers.</source>
        <translation>无法得知谁在等谁：%1 未完成的调用没有记录对端。</translation>
    </message>
    <message>
        <source>If the job did stop there, compare the stacks of these calls, and check the network.</source>
        <translation>如果作业确实停在此处，请比较这些调用的调用栈，并检查网络。</translation>
    </message>
    <message>
        <source>In other such calls: %1.</source>
        <translation>处于其他此类调用中：%1。</translation>
    </message>
    <message>
        <source>Missing from %1: %2.</source>
        <translation>未到达 %1 的有：%2。</translation>
    </message>
    <message>
        <source>That rank&apos;s device or process stopped: see its log, and the device&apos;s errors.</source>
        <translation>该 Rank 的设备或进程已停止：请查看其日志和设备错误。</translation>
    </message>
    <message>
        <source>The job hangs: %1 never arrive at the calls that wait for them.</source>
        <translation>作业卡死：%1 始终未到达等待它们的调用。</translation>
    </message>
    <message>
        <source>The job hangs: it waits for one of %1, which left no dumps.</source>
        <translation>作业卡死：它在等待 %1 之一，这些 Rank 没有留下转储。</translation>
    </message>
    <message>
        <source>The dump of rank %1 lists no call.</source>
        <translation>Rank %1 的转储中没有任何调用。</translation>
    </message>
    <message>
        <source>Rank %1 is still in %2, which other members have finished.</source>
        <translation>Rank %1 仍处于 %2，而其他成员已完成该调用。</translation>
    </message>
    <message>
        <source>Rank %1 has finished all that it began, up to %2.</source>
        <translation>Rank %1 已完成其发起的全部调用，直到 %2。</translation>
    </message>
    <message>
        <source>retried collectives: %1</source>
        <translation>重试的集合通信：%1</translation>
    </message>
    <message>
        <source>retransmitted packets: %1</source>
        <translation>重传的报文：%1</translation>
    </message>
    <message>
        <source>packets with errors: %1</source>
        <translation>出错的报文：%1</translation>
    </message>
    <message>
        <source>congestion notices: %1</source>
        <translation>拥塞通知：%1</translation>
    </message>
    <message>
        <source>pause frames: %1</source>
        <translation>暂停帧：%1</translation>
    </message>
    <message>
        <source>this cluster summary holds neither steps nor collectives</source>
        <translation>此集群汇总中既没有迭代，也没有集合通信</translation>
    </message>
    <message>
        <source>This is a cluster&apos;s summary. Its steps are totals without a recorded start, and are drawn end to end from a rank&apos;s first collective.</source>
        <translation>这是集群汇总数据。其中的迭代只有合计时间，没有记录起点，因此从各 Rank 的第一次集合通信起首尾相接地绘制。</translation>
    </message>
    <message>
        <source>%1 is no rank</source>
        <translation>%1 不是有效的 Rank</translation>
    </message>
    <message>
        <source>a step of rank %1 has no valid time</source>
        <translation>Rank %1 的某个迭代没有有效的时间</translation>
    </message>
    <message>
        <source>it is the JSON of rocprofv3, which is no Chrome trace and which ROCm&apos;s converter does not take. Record with &quot;rocprofv3 --output-format rocpd&quot;, run &quot;%1&quot; on that database and open the result. Before ROCm 7, record with &quot;--output-format pftrace&quot; and run only traceconv</source>
        <translation>它是 rocprofv3 的 JSON，不是 Chrome trace，ROCm 的转换工具也不接受它。请用“rocprofv3 --output-format rocpd”记录，对该数据库运行“%1”，然后打开结果。ROCm 7 之前的版本请用“--output-format pftrace”记录，并只运行 traceconv</translation>
    </message>
    <message>
        <source>Outside any call</source>
        <translation>不在任何调用中</translation>
    </message>
    <message>
        <source>With unknown peers in</source>
        <translation>对端未知，处于</translation>
    </message>
    <message>
        <source>In an unknown call</source>
        <translation>处于未知调用中</translation>
    </message>
    <message>
        <source>Several ways to match this rank&apos;s collectives fit about equally well ({detail}), so they were left unmatched. Record step markers, align on an anchor, or choose among the candidate offsets that the alignment lists.</source>
        <translation>此 Rank 的集合通信有多种匹配方式且吻合程度相近（{detail}），因此未作匹配。请记录迭代标记、按锚点对齐，或从对齐结果列出的候选偏移中选择。</translation>
    </message>
    <message>
        <source>Ranks %1 are not on one clock with the others, so who waited for whom cannot be known.</source>
        <translation>Rank %1 与其他 Rank 不在同一时钟上，因此无法得知谁在等待谁。</translation>
    </message>
    <message>
        <source>The device&apos;s peak arithmetic in TFLOP/s, in place of the known one.</source>
        <translation>设备的峰值算力（TFLOP/s），取代已知的数值。</translation>
    </message>
    <message>
        <source>The device&apos;s peak memory bandwidth in GB/s, in place of the known one.</source>
        <translation>设备的峰值内存带宽（GB/s），取代已知的数值。</translation>
    </message>
    <message>
        <source>In your code: %1</source>
        <translation>你的代码位置：%1</translation>
    </message>
    <message>
        <source>Make the usual fix of this cause. &quot;summary --of advice&quot; lists the causes.</source>
        <translation>对该原因做常规修复。&quot;summary --of advice&quot; 会列出各原因。</translation>
    </message>
    <message>
        <source>Split a pipeline&apos;s batch into this many micro-batches.</source>
        <translation>把流水线的批次拆成这么多个微批次。</translation>
    </message>
    <message>
        <source>Take the profiler&apos;s own overhead out, as the report does.</source>
        <translation>像报告那样扣除性能分析器自身的开销。</translation>
    </message>
    <message>
        <source>Known Causes</source>
        <translation>已知原因</translation>
    </message>
    <message>
        <source>A language model on one GPU, which one line would make twice as fast.</source>
        <translation>单 GPU 上的语言模型，改一行即可快一倍。</translation>
    </message>
    <message>
        <source>kernels beside %1</source>
        <translation>与 %1 并行的 Kernel</translation>
    </message>
    <message>
        <source>Slow host</source>
        <translation>主机较慢</translation>
    </message>
    <message>
        <source>Uneven work</source>
        <translation>工作量不均</translation>
    </message>
    <message>
        <source>Uneven stages</source>
        <translation>阶段不均</translation>
    </message>
    <message>
        <source>Extra work on some ranks</source>
        <translation>部分 Rank 有额外工作</translation>
    </message>
    <message>
        <source>There is no cause &quot;%1&quot;. Choose among %2.</source>
        <translation>没有名为“%1”的原因。请从 %2 中选择。</translation>
    </message>
    <message>
        <source>Allocations fail, so the allocator frees its cache with %1 and allocates again, which takes %2.</source>
        <translation>内存分配失败，分配器于是用 %1 释放缓存并重新分配，耗时 %2。</translation>
    </message>
    <message>
        <source>The allocator&apos;s cache is emptied with %1 and filled again, which takes %2.</source>
        <translation>分配器的缓存被 %1 清空后又重新填充，耗时 %2。</translation>
    </message>
    <message>
        <source>Memory freed and allocated again</source>
        <translation>内存释放后又重新分配</translation>
    </message>
    <message>
        <source>The host waits for nearly every kernel that it launches, so host and device take turns.</source>
        <translation>主机几乎每下发一个 Kernel 都要等它结束，因此主机和设备轮流工作。</translation>
    </message>
    <message>
        <source>Blocking launches</source>
        <translation>阻塞式下发</translation>
    </message>
    <message>
        <source>The loop stops to save checkpoints, for %1.</source>
        <translation>训练循环停下来保存检查点，耗时 %1。</translation>
    </message>
    <message>
        <source>In some steps the loop downloads many tensors and then pauses, as it does to save a checkpoint, for %1.</source>
        <translation>在某些迭代中，循环先把许多张量拷回主机再停顿，像是在保存检查点，耗时 %1。</translation>
    </message>
    <message>
        <source>Copying the state to the host adds %1.</source>
        <translation>把状态拷贝到主机另需 %1。</translation>
    </message>
    <message>
        <source>Saving checkpoints</source>
        <translation>保存检查点</translation>
    </message>
    <message>
        <source>The job compiles as it runs, which takes %1.</source>
        <translation>任务在运行中编译，耗时 %1。</translation>
    </message>
    <message>
        <source>Operators are launched through the compiler, which takes %1.</source>
        <translation>算子经由编译器下发，耗时 %1。</translation>
    </message>
    <message>
        <source>Compilation at run time</source>
        <translation>运行时编译</translation>
    </message>
    <message>
        <source>Kernels that run beside a transfer take %1 times as long as they do alone.</source>
        <translation>与传输并行的 Kernel 耗时是单独运行时的 %1 倍。</translation>
    </message>
    <message>
        <source>Kernels slowed by transfers</source>
        <translation>Kernel 被传输拖慢</translation>
    </message>
    <message>
        <source>The loop waits for its data loader for %1.</source>
        <translation>训练循环等待数据加载器，耗时 %1。</translation>
    </message>
    <message>
        <source>Data loading</source>
        <translation>数据加载</translation>
    </message>
    <message>
        <source>Attention is computed as separate products and a softmax, which write all scores to memory and take %1.</source>
        <translation>注意力由单独的矩阵乘和 softmax 计算，会把全部得分写入内存，耗时 %1。</translation>
    </message>
    <message>
        <source>Eager attention</source>
        <translation>未融合的注意力</translation>
    </message>
    <message>
        <source>The profile records settings that are known to slow a job.</source>
        <translation>性能数据中记录了已知会拖慢任务的设置。</translation>
    </message>
    <message>
        <source>Settings of the environment</source>
        <translation>环境设置</translation>
    </message>
    <message>
        <source>Operators fall back to the device&apos;s general-purpose cores and take %1, most of all %2.</source>
        <translation>算子回退到设备的通用核上执行，耗时 %1，主要是 %2。</translation>
    </message>
    <message>
        <source>Operators on a fallback core</source>
        <translation>回退到通用核的算子</translation>
    </message>
    <message>
        <source>With %1 micro-batches, each of the %2 stages idles for %3% of the step while the pipeline fills and drains.</source>
        <translation>微批次为 %1 个时，%2 个阶段在流水线填充和排空期间各有 %3% 的迭代时间空闲。</translation>
    </message>
    <message>
        <source>Few micro-batches</source>
        <translation>微批次过少</translation>
    </message>
    <message>
        <source>Matrix products run in full fp32, at a fraction of the device&apos;s speed, and take %1.</source>
        <translation>矩阵乘以完整的 fp32 运行，只达到设备速度的一小部分，耗时 %1。</translation>
    </message>
    <message>
        <source>Products in fp32</source>
        <translation>fp32 矩阵乘</translation>
    </message>
    <message>
        <source>Python collects garbage for %1.</source>
        <translation>Python 进行垃圾回收，耗时 %1。</translation>
    </message>
    <message>
        <source>Garbage collection</source>
        <translation>垃圾回收</translation>
    </message>
    <message>
        <source>Steps without their graph</source>
        <translation>未重放计算图的迭代</translation>
    </message>
    <message>
        <source>The loop stalls for %1 while another thread holds the interpreter&apos;s lock, most of all in %2.</source>
        <translation>训练循环停顿 %1，其间另一个线程持有解释器锁，主要在 %2 中。</translation>
    </message>
    <message>
        <source>Interpreter lock held by another thread</source>
        <translation>解释器锁被其他线程占用</translation>
    </message>
    <message>
        <source>The device waits for the host, which launches %1 kernels a step, of %2 on average, one by one.</source>
        <translation>设备在等待主机：主机每个迭代逐个下发 %1 个 Kernel，平均每个 %2。</translation>
    </message>
    <message>
        <source>The device waits for the host, which launches %1 kernels, of %2 on average, one by one.</source>
        <translation>设备在等待主机：主机逐个下发 %1 个 Kernel，平均每个 %2。</translation>
    </message>
    <message>
        <source>Launch overhead</source>
        <translation>下发开销</translation>
    </message>
    <message>
        <source>Tensors are converted from one layout to another and back, in %1, which takes %2.</source>
        <translation>张量在 %1 中被来回转换排布格式，耗时 %2。</translation>
    </message>
    <message>
        <source>The batch norms are slower in this layout too.</source>
        <translation>BatchNorm 在这种排布下也更慢。</translation>
    </message>
    <message>
        <source>Layout conversions</source>
        <translation>排布格式转换</translation>
    </message>
    <message>
        <source>Matrix products run in slow kernels for unaligned operands, and take %1.</source>
        <translation>矩阵乘使用了针对未对齐操作数的慢速 Kernel，耗时 %1。</translation>
    </message>
    <message>
        <source>%1 multiplies by a dimension of %2, which is no multiple of %3, at %4% of the rate of aligned products.</source>
        <translation>%1 的一个维度为 %2，不是 %3 的倍数，速率只有对齐矩阵乘的 %4%。</translation>
    </message>
    <message>
        <source>Misaligned dimensions</source>
        <translation>维度未对齐</translation>
    </message>
    <message>
        <source>%1 are copied to the device from pageable memory, which blocks the host and takes %2.</source>
        <translation>有 %1 从可分页内存拷贝到设备，这会阻塞主机，耗时 %2。</translation>
    </message>
    <message>
        <source>Copies from pageable memory</source>
        <translation>从可分页内存拷贝</translation>
    </message>
    <message>
        <source>The host reads values back from the device %1 times a step, as in %2, and so cannot launch ahead.</source>
        <translation>主机每个迭代从设备读回数值 %1 次（例如在 %2 中），因此无法提前下发。</translation>
    </message>
    <message>
        <source>The host reads a value back from the device in %1, and so cannot launch ahead.</source>
        <translation>主机在 %1 中从设备读回数值，因此无法提前下发。</translation>
    </message>
    <message>
        <source>Values read back</source>
        <translation>读回数值</translation>
    </message>
    <message>
        <source>The backward pass computes the forward pass again, which takes %1.</source>
        <translation>反向传播重新计算了前向传播，耗时 %1。</translation>
    </message>
    <message>
        <source>Recomputed activations</source>
        <translation>激活值重计算</translation>
    </message>
    <message>
        <source>Gradients are reduced after backward passes that no optimizer step follows, which takes %1.</source>
        <translation>在其后没有优化器更新的反向传播之后也归约了梯度，耗时 %1。</translation>
    </message>
    <message>
        <source>Gradients reduced in every micro-batch</source>
        <translation>每个微批次都归约梯度</translation>
    </message>
    <message>
        <source>A transfer takes %1 after all ranks have arrived, as when lost packets are sent again after a timeout.</source>
        <translation>所有 Rank 到达后，一次传输仍耗时 %1，像是丢包超时后的重传。</translation>
    </message>
    <message>
        <source>Retransmission</source>
        <translation>重传</translation>
    </message>
    <message>
        <source>The device&apos;s clock falls from %1 to %2 MHz while kernels run.</source>
        <translation>Kernel 运行期间，设备频率从 %1 MHz 降到 %2 MHz。</translation>
    </message>
    <message>
        <source>Slow device</source>
        <translation>设备较慢</translation>
    </message>
    <message>
        <source>Small messages</source>
        <translation>小包通信</translation>
    </message>
    <message>
        <source>Batch norms exchange their statistics among the ranks, in %1 collectives.</source>
        <translation>BatchNorm 在各 Rank 间交换统计量，共 %1 次集合通信。</translation>
    </message>
    <message>
        <source>Synchronised batch norms</source>
        <translation>同步 BatchNorm</translation>
    </message>
    <message>
        <source>Collectives whose sizes are no multiples of %1 bytes take %2.</source>
        <translation>大小不是 %1 字节倍数的集合通信耗时 %2。</translation>
    </message>
    <message>
        <source>Unaligned messages</source>
        <translation>通信未对齐</translation>
    </message>
    <message>
        <source>Chains of elementwise kernels each read and write whole tensors, and take %1.</source>
        <translation>成串的逐元素 Kernel 各自读写整个张量，耗时 %1。</translation>
    </message>
    <message>
        <source>Unfused operators</source>
        <translation>未融合的算子</translation>
    </message>
    <message>
        <source>The optimizer updates the parameters one by one, in %1 kernels that take %2.</source>
        <translation>优化器逐个更新参数，共 %1 个 Kernel，耗时 %2。</translation>
    </message>
    <message>
        <source>The optimizer makes several passes over the parameters, in %1 kernels that take %2.</source>
        <translation>优化器多次遍历参数，共 %1 个 Kernel，耗时 %2。</translation>
    </message>
    <message>
        <source>Unfused optimizer</source>
        <translation>未融合的优化器</translation>
    </message>
    <message>
        <source>%1 a step</source>
        <translation>每个迭代 %1</translation>
    </message>
    <message>
        <source>The longest pause ends with the launch of %1.</source>
        <translation>最长的停顿结束于 %1 的下发。</translation>
    </message>
    <message>
        <source>Device work</source>
        <translation>设备工作</translation>
    </message>
    <message>
        <source>%1 as recorded, or about %2 without the profiler,</source>
        <translation>采集时为 %1，无性能分析器时约 %2，</translation>
    </message>
    <message>
        <source>The cause %1 was not found in this job, so there is nothing to fix.</source>
        <translation>此任务中未发现原因 %1，因此无可修复。</translation>
    </message>
    <message>
        <source>Fixed: %1</source>
        <translation>已修复：%1</translation>
    </message>
    <message>
        <source>With %1 micro-batches</source>
        <translation>使用 %1 个微批次</translation>
    </message>
    <message>
        <source>Without the profiler&apos;s overhead</source>
        <translation>扣除性能分析器的开销</translation>
    </message>
    <message>
        <source>estimated; %1 with the profiler</source>
        <translation>估计值；有性能分析器时为 %1</translation>
    </message>
    <message>
        <source>FLOP utilisation</source>
        <translation>算力利用率</translation>
    </message>
    <message>
        <source>%1 (%2 to %3).</source>
        <translation>%1（%2 至 %3）。</translation>
    </message>
    <message>
        <source>Allow HF32, or run the forward pass in bf16.</source>
        <translation>允许 HF32，或用 bf16 运行前向传播。</translation>
    </message>
    <message>
        <source>This rounds the operands of products to 10 bits of mantissa.</source>
        <translation>这会把矩阵乘的操作数舍入到 10 位尾数。</translation>
    </message>
    <message>
        <source>Run the forward pass in bf16, or in fp16 with a gradient scaler.</source>
        <translation>用 bf16 运行前向传播，或用 fp16 加梯度缩放。</translation>
    </message>
    <message>
        <source>This changes numerics.</source>
        <translation>这会改变数值结果。</translation>
    </message>
    <message>
        <source>Pad that dimension to %1.</source>
        <translation>把该维度补齐到 %1。</translation>
    </message>
    <message>
        <source>Checkpoints must be padded too, and the added outputs ignored.</source>
        <translation>检查点也须补齐，并忽略多出的输出。</translation>
    </message>
    <message>
        <source>Call npu_fusion_attention, which never stores the scores.</source>
        <translation>调用 npu_fusion_attention，它不会存储注意力得分。</translation>
    </message>
    <message>
        <source>Results differ in rounding, and the attention weights are no longer returned.</source>
        <translation>结果的舍入会有差异，且不再返回注意力权重。</translation>
    </message>
    <message>
        <source>Use torch_npu&apos;s fused operators, or compile the model.</source>
        <translation>使用 torch_npu 的融合算子，或编译模型。</translation>
    </message>
    <message>
        <source>The first steps take longer, and results differ in rounding.</source>
        <translation>最初几个迭代会更慢，结果的舍入会有差异。</translation>
    </message>
    <message>
        <source>Use torch_npu&apos;s fused operators. These fit here: %1.</source>
        <translation>使用 torch_npu 的融合算子。此处适用：%1。</translation>
    </message>
    <message>
        <source>Results differ in rounding.</source>
        <translation>结果的舍入会有差异。</translation>
    </message>
    <message>
        <source>Use the fused optimizer.</source>
        <translation>使用融合优化器。</translation>
    </message>
    <message>
        <source>Convolutions may still convert inside.</source>
        <translation>卷积内部仍可能做转换。</translation>
    </message>
    <message>
        <source>Give that operator a type that the AI Core supports, such as float32 in place of int64 or float64, or replace it: indexing by index_select, and masked assignment by torch.where.</source>
        <translation>给该算子使用 AI Core 支持的类型（如用 float32 代替 int64 或 float64），或替换它：索引改用 index_select，掩码赋值改用 torch.where。</translation>
    </message>
    <message>
        <source>float32 holds integers exactly only up to 16 million.</source>
        <translation>float32 只能精确表示 1600 万以内的整数。</translation>
    </message>
    <message>
        <source>Unset the switch that makes launches block, and remove synchronisation that was added for debugging.</source>
        <translation>取消使下发阻塞的开关，并去掉为调试而加的同步。</translation>
    </message>
    <message>
        <source>Memory is nearly full or in pieces. Use expandable segments, or less memory.</source>
        <translation>内存几乎用尽或碎片化。请使用可扩展内存段，或减少内存用量。</translation>
    </message>
    <message>
        <source>Use the precompiled operators.</source>
        <translation>使用预编译的算子。</translation>
    </message>
    <message>
        <source>Capture graphs for these batch sizes too, or cap the batch at the largest that is captured.</source>
        <translation>也为这些批次大小捕获计算图，或把批次限制在已捕获的最大值。</translation>
    </message>
    <message>
        <source>Each graph needs memory.</source>
        <translation>每个计算图都需要内存。</translation>
    </message>
    <message>
        <source>Check the device&apos;s clock, temperature and power limit, and what else uses it.</source>
        <translation>检查设备的频率、温度和功耗上限，以及还有什么在使用它。</translation>
    </message>
    <message>
        <source>Give each rank cores of its own, and look for other threads and processes that take them.</source>
        <translation>为每个 Rank 分配专属的核，并查找占用这些核的其他线程和进程。</translation>
    </message>
    <message>
        <source>Compare with a run without overlap, since transfers and kernels share the memory&apos;s bandwidth.</source>
        <translation>与不做通算重叠的运行对比，因为传输和 Kernel 共用内存带宽。</translation>
    </message>
    <message>
        <source>Check the switches&apos; PFC settings, that HCCL_RDMA_TC and HCCL_RDMA_SL agree with them, and the ports&apos; error counters.</source>
        <translation>检查交换机的 PFC 设置、HCCL_RDMA_TC 和 HCCL_RDMA_SL 是否与之一致，以及端口的错误计数。</translation>
    </message>
    <message>
        <source>Allow TF32, or run the forward pass in bf16.</source>
        <translation>允许 TF32，或用 bf16 运行前向传播。</translation>
    </message>
    <message>
        <source>Pad the sizes of the layers, above all the vocabulary, to multiples of 64. Record shapes to see which it is.</source>
        <translation>把各层的大小（尤其是词表）补齐到 64 的倍数。记录形状可看出是哪一个。</translation>
    </message>
    <message>
        <source>Call scaled_dot_product_attention, which never stores the scores. In transformers, that is attn_implementation=&quot;sdpa&quot;.</source>
        <translation>调用 scaled_dot_product_attention，它不会存储注意力得分。在 transformers 中即 attn_implementation=&quot;sdpa&quot;。</translation>
    </message>
    <message>
        <source>Let torch.compile fuse them.</source>
        <translation>用 torch.compile 融合它们。</translation>
    </message>
    <message>
        <source>Keep the model and its inputs in channels_last.</source>
        <translation>让模型及其输入保持 channels_last。</translation>
    </message>
    <message>
        <source>Use activation checkpointing on fewer layers, or on none.</source>
        <translation>减少使用激活值检查点的层，或完全不用。</translation>
    </message>
    <message>
        <source>This needs memory for the activations.</source>
        <translation>这需要存放激活值的内存。</translation>
    </message>
    <message>
        <source>Give that operator a type that the main cores support, or replace it.</source>
        <translation>给该算子使用主计算核支持的类型，或替换它。</translation>
    </message>
    <message>
        <source>Load in worker processes: set num_workers.</source>
        <translation>在工作进程中加载：设置 num_workers。</translation>
    </message>
    <message>
        <source>The workers do not keep up. Raise num_workers, or make a sample cheaper: decode ahead of time, and read from a local disk.</source>
        <translation>工作进程跟不上。请增大 num_workers，或降低每个样本的开销：提前解码，并从本地磁盘读取。</translation>
    </message>
    <message>
        <source>Copy from pinned memory, without blocking.</source>
        <translation>从锁页内存非阻塞地拷贝。</translation>
    </message>
    <message>
        <source>Pinned memory cannot be swapped out.</source>
        <translation>锁页内存不能被换出。</translation>
    </message>
    <message>
        <source>Keep the values on the device, and call item() or tolist() once, at the end of the step or less often.</source>
        <translation>把数值留在设备上，只在迭代末尾或更少地调用一次 item() 或 tolist()。</translation>
    </message>
    <message>
        <source>Do not call empty_cache() in the loop. It gives the job no more memory.</source>
        <translation>不要在循环中调用 empty_cache()。它不会给任务带来更多内存。</translation>
    </message>
    <message>
        <source>Other processes can then not use that memory between the steps.</source>
        <translation>这样其他进程就不能在迭代之间使用那部分内存。</translation>
    </message>
    <message>
        <source>Compile for dynamic shapes, or pad the inputs to a few sizes. TORCH_LOGS=recompiles tells what changed.</source>
        <translation>按动态形状编译，或把输入补齐到少数几种大小。TORCH_LOGS=recompiles 会显示是什么变了。</translation>
    </message>
    <message>
        <source>Dynamic or padded shapes make the kernels a little slower.</source>
        <translation>动态形状或补齐会让 Kernel 稍慢。</translation>
    </message>
    <message>
        <source>If this is the first call, record after a warm-up. If not, warm up every shape, compile for dynamic shapes, or pad the inputs to a few sizes.</source>
        <translation>如果这是首次调用，请在预热后采集。否则请预热每种形状、按动态形状编译，或把输入补齐到少数几种大小。</translation>
    </message>
    <message>
        <source>Save less often, or in the background.</source>
        <translation>降低保存频率，或在后台保存。</translation>
    </message>
    <message>
        <source>That needs host memory for a copy of the state.</source>
        <translation>这需要主机内存来存放一份状态副本。</translation>
    </message>
    <message>
        <source>Move that thread&apos;s Python work into another process.</source>
        <translation>把该线程的 Python 工作移到另一个进程。</translation>
    </message>
    <message>
        <source>Replay a captured graph, or make the batch larger.</source>
        <translation>重放捕获的计算图，或增大批次。</translation>
    </message>
    <message>
        <source>Reduce only in the last micro-batch: run the others under no_sync().</source>
        <translation>只在最后一个微批次归约：其余的在 no_sync() 下运行。</translation>
    </message>
    <message>
        <source>Split the batch into %1 micro-batches, or use an interleaved schedule.</source>
        <translation>把批次拆成 %1 个微批次，或使用交错式调度。</translation>
    </message>
    <message>
        <source>Smaller micro-batches use the device less well.</source>
        <translation>更小的微批次对设备的利用率更低。</translation>
    </message>
    <message>
        <source>Join them into fewer, larger calls.</source>
        <translation>把它们合并成更少、更大的调用。</translation>
    </message>
    <message>
        <source>Pad the buffers to multiples of %1 bytes.</source>
        <translation>把缓冲区补齐到 %1 字节的倍数。</translation>
    </message>
    <message>
        <source>The transfers then take longer.</source>
        <translation>传输会因此变慢。</translation>
    </message>
    <message>
        <source>Check the switches&apos; congestion control and the ports&apos; error counters.</source>
        <translation>检查交换机的拥塞控制和端口的错误计数。</translation>
    </message>
    <message>
        <source>Use plain BatchNorm, if each device&apos;s batch is large enough.</source>
        <translation>如果每个设备的批次足够大，请使用普通的 BatchNorm。</translation>
    </message>
    <message>
        <source>This changes the statistics that are used.</source>
        <translation>这会改变所用的统计量。</translation>
    </message>
    <message>
        <source>Change these settings: %1</source>
        <translation>请修改这些设置：%1</translation>
    </message>
    <message>
        <source>Open the whole folder that torch_npu&apos;s profiler wrote, with profiler_metadata.json.</source>
        <translation>打开 torch_npu 性能分析器写出的整个文件夹，其中含 profiler_metadata.json。</translation>
    </message>
    <message>
        <source>Give the profiler&apos;s options:</source>
        <translation>在性能分析器的选项中设置：</translation>
    </message>
    <message>
        <source>This profiler does not record them.</source>
        <translation>此性能分析器不记录它们。</translation>
    </message>
    <message>
        <source>Call the fused attention.</source>
        <translation>调用融合的注意力。</translation>
    </message>
    <message>
        <source>Put the whole step under one jax.jit.</source>
        <translation>把整个迭代放在一个 jax.jit 之下。</translation>
    </message>
    <message>
        <source>Put the whole step under one jax.jit, or make the batch larger.</source>
        <translation>把整个迭代放在一个 jax.jit 之下，或增大批次。</translation>
    </message>
    <message>
        <source>Pad the inputs to a few sizes. The option below tells what changed.</source>
        <translation>把输入补齐到少数几种大小。下面的选项会显示是什么变了。</translation>
    </message>
    <message>
        <source>Advice is for the whole job, so no ranks or steps can be chosen.</source>
        <translation>建议针对整个任务，因此不能选择 Rank 或迭代。</translation>
    </message>
    <message>
        <source>What its fix alone would save a step</source>
        <translation>仅修复此项每个迭代可节省的时间</translation>
    </message>
    <message>
        <source>What was found, or what to record</source>
        <translation>发现了什么，或需要记录什么</translation>
    </message>
    <message>
        <source>Found</source>
        <translation>已发现</translation>
    </message>
    <message>
        <source>Clear</source>
        <translation>已排除</translation>
    </message>
    <message>
        <source>Known causes</source>
        <translation>已知原因</translation>
    </message>
    <message>
        <source>This needs a timeline of the job.</source>
        <translation>这需要任务的时间线。</translation>
    </message>
    <message>
        <source>Copies and fills</source>
        <translation>拷贝与填充</translation>
    </message>
    <message>
        <source>Matrix products</source>
        <translation>矩阵乘</translation>
    </message>
    <message>
        <source>Convolutions</source>
        <translation>卷积</translation>
    </message>
    <message>
        <source>Attention</source>
        <translation>注意力</translation>
    </message>
    <message>
        <source>Softmax</source>
        <translation>Softmax</translation>
    </message>
    <message>
        <source>Normalization</source>
        <translation>归一化</translation>
    </message>
    <message>
        <source>Optimizer</source>
        <translation>优化器</translation>
    </message>
    <message>
        <source>Elementwise and reductions</source>
        <translation>逐元素与归约</translation>
    </message>
    <message>
        <source>Fused</source>
        <translation>融合</translation>
    </message>
    <message>
        <source>In a rank&apos;s mean step</source>
        <translation>单个 Rank 的平均迭代中</translation>
    </message>
    <message>
        <source>Most of all</source>
        <translation>主要是</translation>
    </message>
    <message>
        <source>They tell what the host does between operators.</source>
        <translation>它们能说明主机在算子之间做什么。</translation>
    </message>
    <message>
        <source>No settings</source>
        <translation>没有设置信息</translation>
    </message>
    <message>
        <source>Some variables of the environment slow a job.</source>
        <translation>某些环境变量会拖慢任务。</translation>
    </message>
    <message>
        <source>The ranks cannot all be compared</source>
        <translation>无法比较全部 Rank</translation>
    </message>
    <message>
        <source>As recorded</source>
        <translation>采集时</translation>
    </message>
    <message>
        <source>Today</source>
        <translation>目前</translation>
    </message>
    <message>
        <source>The profiler&apos;s overhead</source>
        <translation>性能分析器的开销</translation>
    </message>
    <message>
        <source>%1, at best</source>
        <translation>%1（至多）</translation>
    </message>
    <message>
        <source>It is in %1. %2</source>
        <translation>位于 %1。%2</translation>
    </message>
    <message>
        <source>The step with each fix</source>
        <translation>每项修复后的迭代耗时</translation>
    </message>
    <message>
        <source>Where the device&apos;s time goes</source>
        <translation>设备时间花在何处</translation>
    </message>
    <message>
        <source>In each step:</source>
        <translation>每个迭代中：</translation>
    </message>
    <message>
        <source>Over the whole recording:</source>
        <translation>整个采集期间：</translation>
    </message>
    <message>
        <source>Without the profiler, it would go from %1 to %2 (%3).</source>
        <translation>不计性能分析器时，将从 %1 变为 %2（%3）。</translation>
    </message>
    <message>
        <source>of %1 TFLOP/s in 16 bits</source>
        <translation>相对于 16 位的 %1 TFLOP/s</translation>
    </message>
    <message>
        <source>Round that width up to %1.</source>
        <translation>把该宽度向上取整到 %1。</translation>
    </message>
    <message>
        <source>This changes the model&apos;s size. To keep a checkpoint, pad its weights with zeros.</source>
        <translation>这会改变模型的大小。要沿用检查点，请用零补齐其权重。</translation>
    </message>
    <message>
        <source>Serving</source>
        <translation>推理服务</translation>
    </message>
    <message>
        <source>Layers</source>
        <translation>层</translation>
    </message>
    <message>
        <source>Experts</source>
        <translation>专家</translation>
    </message>
    <message>
        <source>Steps are paired by their phase and size.</source>
        <translation>各迭代按推理阶段和大小配对。</translation>
    </message>
    <message>
        <source>The runs share no batch size, so steps are paired by their phase alone.</source>
        <translation>两次运行没有相同的批次大小，因此只按推理阶段配对迭代。</translation>
    </message>
    <message>
        <source>a prefill step</source>
        <translation>Prefill 迭代</translation>
    </message>
    <message>
        <source>a decode step</source>
        <translation>Decode 迭代</translation>
    </message>
    <message>
        <source>a mixed step</source>
        <translation>混合迭代</translation>
    </message>
    <message>
        <source>%1 takes %2</source>
        <translation>%1耗时 %2</translation>
    </message>
    <message>
        <source>As recorded, %1.</source>
        <translation>按采集所见，%1。</translation>
    </message>
    <message>
        <source>, and </source>
        <translation>，</translation>
    </message>
    <message>
        <source>The recording begins within step %1, which is left out of the findings.</source>
        <translation>采集开始于迭代 %1 的中途，该迭代不计入发现。</translation>
    </message>
    <message>
        <source>%1 Without the profiler, that would cost next to nothing.</source>
        <translation>%1 没有性能分析器时，这几乎没有代价。</translation>
    </message>
    <message>
        <source>No steps were marked. These %1 are inferred; --step-range names your own.</source>
        <translation>没有迭代标记。这 %1 个迭代是推断出来的；可用 --step-range 自行指定。</translation>
    </message>
    <message>
        <source>Prefill</source>
        <translation>Prefill</translation>
    </message>
    <message>
        <source>Decode</source>
        <translation>Decode</translation>
    </message>
    <message>
        <source>Mixed</source>
        <translation>混合</translation>
    </message>
    <message>
        <source>a step, as recorded</source>
        <translation>每个迭代，按采集所见</translation>
    </message>
    <message>
        <source>%1 from %2 to %3</source>
        <translation>%1从 %2 降到 %3</translation>
    </message>
    <message>
        <source>At best, fixing it would take %1.</source>
        <translation>修复后至多可使%1。</translation>
    </message>
    <message>
        <source>Fixing it would take %1.</source>
        <translation>修复后可使%1。</translation>
    </message>
    <message>
        <source>With the earlier findings fixed, this would take %1.</source>
        <translation>修复前面的发现后，这可使%1。</translation>
    </message>
    <message>
        <source>Inferred from the order of the kernels</source>
        <translation>根据 Kernel 的顺序推断</translation>
    </message>
    <message>
        <source>Layer</source>
        <translation>层</translation>
    </message>
    <message>
        <source>Expert work</source>
        <translation>专家工作量</translation>
    </message>
    <message>
        <source>In the mean step, summed over the row&apos;s ranks and layers</source>
        <translation>平均迭代中，对该行的各 Rank 和各层求和</translation>
    </message>
    <message>
        <source>Of all the experts&apos; work</source>
        <translation>占全部专家工作量</translation>
    </message>
    <message>
        <source>Tokens</source>
        <translation>Token 数</translation>
    </message>
    <message>
        <source>Uneven work costs too little to be a finding.</source>
        <translation>工作量不均的代价太小，不足以列为发现。</translation>
    </message>
    <message>
        <source>Not all ranks could be compared, so what uneven work costs is not known.</source>
        <translation>无法比较全部 Rank，因此不知道工作量不均的代价。</translation>
    </message>
    <message>
        <source>Its kernels in a rank&apos;s mean step</source>
        <translation>单个 Rank 的平均迭代中该层的 Kernel</translation>
    </message>
    <message>
        <source>Unlike the rest</source>
        <translation>与其他层不同</translation>
    </message>
    <message>
        <source>Forward</source>
        <translation>前向</translation>
    </message>
    <message>
        <source>Backward</source>
        <translation>反向</translation>
    </message>
    <message>
        <source>Elementwise</source>
        <translation>逐元素</translation>
    </message>
    <message>
        <source>No regular layers were found among the kernels. A convolutional network has none; group its operators by module.</source>
        <translation>在 Kernel 中未发现规则的层。卷积网络没有这样的层；请按模块对算子分组。</translation>
    </message>
    <message>
        <source>Class of the module</source>
        <translation>模块的类</translation>
    </message>
    <message>
        <source>Pass</source>
        <translation>前向/反向</translation>
    </message>
    <message>
        <source>Phase</source>
        <translation>推理阶段</translation>
    </message>
    <message>
        <source>Batch</source>
        <translation>批次</translation>
    </message>
    <message>
        <source>p99</source>
        <translation>p99</translation>
    </message>
    <message>
        <source>Tokens a second</source>
        <translation>每秒 token 数</translation>
    </message>
    <message>
        <source>Host&apos;s gap</source>
        <translation>主机间隙</translation>
    </message>
    <message>
        <source>Replayed a graph</source>
        <translation>重放了计算图</translation>
    </message>
    <message>
        <source>Phases</source>
        <translation>推理阶段</translation>
    </message>
    <message>
        <source>No step is known to be a prefill or a decode step. Record several steps of a serving engine.</source>
        <translation>没有已知为 Prefill 或 Decode 的迭代。请采集推理引擎的若干个迭代。</translation>
    </message>
    <message>
        <source>Share of the tokens</source>
        <translation>Token 占比</translation>
    </message>
    <message>
        <source>This snapshot has no history, so its peak and any failed request are unknown. Only the state at the dump is shown. Record the history before the model is built.</source>
        <translation>此快照没有历史记录，因此峰值和失败的申请均未知，只显示转储时的状态。请在构建模型之前开始记录历史。</translation>
    </message>
    <message>
        <source>This snapshot records the order of its events but not their times. The timeline draws them a microsecond apart.</source>
        <translation>此快照记录了事件的顺序，但没有时间。时间线按每个事件相隔一微秒绘制。</translation>
    </message>
    <message>
        <source>%1 holds no allocations to compare with a snapshot.</source>
        <translation>%1 没有可与快照比较的内存分配。</translation>
    </message>
    <message>
        <source>%1 ran out of memory, so it needs more than its peak.</source>
        <translation>%1 内存耗尽，因此所需内存高于其峰值。</translation>
    </message>
    <message>
        <source>%1: from %2 to %3.</source>
        <translation>%1：从 %2 到 %3。</translation>
    </message>
    <message>
        <source>The peak went from %1 to %2.</source>
        <translation>峰值从 %1 变为 %2。</translation>
    </message>
    <message>
        <source>A snapshot holds no step times, so only memory is compared.</source>
        <translation>快照不含迭代耗时，因此只比较内存。</translation>
    </message>
    <message>
        <source>Out of memory</source>
        <translation>内存耗尽</translation>
    </message>
    <message>
        <source>Peak memory</source>
        <translation>内存峰值</translation>
    </message>
    <message>
        <source>The other ranks peak at %1.</source>
        <translation>其他 Rank 的峰值为 %1。</translation>
    </message>
    <message>
        <source>The other ranks peak at %1 to %2.</source>
        <translation>其他 Rank 的峰值为 %1 至 %2。</translation>
    </message>
    <message>
        <source>%1 from %2</source>
        <translation>%1（来自 %2）</translation>
    </message>
    <message>
        <source>No request failed in the recorded history. Rank %1 peaks at %2.</source>
        <translation>已记录的历史中没有申请失败。Rank %1 的峰值为 %2。</translation>
    </message>
    <message>
        <source>Without a history, it cannot be known whether a request failed. Rank %1 holds %2 at the dump.</source>
        <translation>没有历史记录，无法得知是否有申请失败。Rank %1 在转储时占用 %2。</translation>
    </message>
    <message>
        <source>%1 were reserved.</source>
        <translation>已预留 %1。</translation>
    </message>
    <message>
        <source>The Memory page shows what is live at any moment.</source>
        <translation>“内存”页可显示任意时刻的存活内存。</translation>
    </message>
    <message>
        <source>Record the history before the model is built.</source>
        <translation>请在构建模型之前开始记录历史。</translation>
    </message>
    <message>
        <source>Ranks %1 ran out for this reason.</source>
        <translation>Rank %1 因此原因耗尽内存。</translation>
    </message>
    <message>
        <source>Besides, %1 piled up over the steps.</source>
        <translation>此外，有 %1 随迭代不断累积。</translation>
    </message>
    <message>
        <source>Rank %1 ran out of memory: %2</source>
        <translation>Rank %1 内存耗尽：%2</translation>
    </message>
    <message>
        <source>The backward pass</source>
        <translation>反向传播</translation>
    </message>
    <message>
        <source>The job</source>
        <translation>任务</translation>
    </message>
    <message>
        <source>%1 asked for %2 in step %3, with %4 allocated.</source>
        <translation>%1 申请了 %2（迭代 %3），当时已分配 %4。</translation>
    </message>
    <message>
        <source>%1 asked for %2, with %3 allocated.</source>
        <translation>%1 申请了 %2，当时已分配 %3。</translation>
    </message>
    <message>
        <source>%1 had piled up by then, from %2 of the %3 steps before.</source>
        <translation>此时已累积 %1，来自此前 %3 次迭代中的 %2 次。</translation>
    </message>
    <message>
        <source>The model is called in %1.</source>
        <translation>模型在 %1 中被调用。</translation>
    </message>
    <message>
        <source>each step keeps another %1, the activations of the pass in %2.</source>
        <translation>每次迭代多保留 %1，即 %2 中前向计算的激活值。</translation>
    </message>
    <message>
        <source>each step keeps another %1 that %2 allocates.</source>
        <translation>每次迭代多保留 %1，由 %2 分配。</translation>
    </message>
    <message>
        <source>A trace does not record the segments. A snapshot would show the pieces.</source>
        <translation>Trace 不记录内存段。内存快照可以显示这些碎片。</translation>
    </message>
    <message>
        <source>The largest piece has %1. Segments with holes: %2, pinned by %3 blocks of %4 in all.</source>
        <translation>最大的空闲块为 %1。有 %2 个内存段只用了一部分却无法释放，它们被 %3 个存活的块占住，这些块共 %4。</translation>
    </message>
    <message>
        <source>Above all, these come from %1.</source>
        <translation>它们主要来自 %1。</translation>
    </message>
    <message>
        <source>%1 were free, but in pieces.</source>
        <translation>有 %1 空闲，但都是碎片。</translation>
    </message>
    <message>
        <source>its history is too short to tell a leak from a peak.</source>
        <translation>历史记录太短，无法区分泄漏和峰值。</translation>
    </message>
    <message>
        <source>step %1 needed at least %2, where the steps before it usually took %3.</source>
        <translation>迭代 %1 至少需要 %2，而此前的迭代通常只需 %3。</translation>
    </message>
    <message>
        <source>one tensor of %1 did not fit.</source>
        <translation>一个 %1 的张量放不下。</translation>
    </message>
    <message>
        <source>weights, gradients and optimizer state took %1.</source>
        <translation>权重、梯度和优化器状态占用了 %1。</translation>
    </message>
    <message>
        <source>what was allocated before the recording took %1.</source>
        <translation>记录开始前分配的内存占用了 %1。</translation>
    </message>
    <message>
        <source>%1 took %2.</source>
        <translation>%1占用了 %2。</translation>
    </message>
    <message>
        <source>No whole step was recorded before it.</source>
        <translation>此前没有记录到完整的迭代。</translation>
    </message>
    <message>
        <source>This step was like those before it, so the job runs at its limit.</source>
        <translation>此迭代与之前的迭代相似，说明任务已在内存上限附近运行。</translation>
    </message>
    <message>
        <source>The device had %1 free, so a limit on the process refused it.</source>
        <translation>设备仍有 %1 空闲，因此是进程的内存上限导致了此次分配失败。</translation>
    </message>
    <message>
        <source>This is the last of %1 failed requests.</source>
        <translation>这是 %1 次失败申请中的最后一次。</translation>
    </message>
    <message>
        <source>The job went on afterwards.</source>
        <translation>任务随后继续运行。</translation>
    </message>
    <message>
        <source>Nothing was allocated.</source>
        <translation>没有任何内存分配。</translation>
    </message>
    <message>
        <source>Use expandable segments.</source>
        <translation>使用可扩展内存段。</translation>
    </message>
    <message>
        <source>Capture fewer graphs, or let them share one pool.</source>
        <translation>减少捕获的图，或让它们共用一个内存池。</translation>
    </message>
    <message>
        <source>Record the history from before the model is built, with more entries.</source>
        <translation>在构建模型之前开始记录历史，并增加条目数。</translation>
    </message>
    <message>
        <source>Most kernels replay from a graph already. Capture the rest of the step too, or make the batch larger.</source>
        <translation>大部分 Kernel 已通过图重放。请把迭代的其余部分也捕获进图，或增大批大小。</translation>
    </message>
    <message>
        <source>A kept output or loss holds its whole autograd graph. Evaluate without gradients, or detach what you keep.</source>
        <translation>被保留的输出或损失会持有整个自动微分图。请在评估时关闭梯度，或对保留的张量调用 detach。</translation>
    </message>
    <message>
        <source>Make the micro-batch smaller and accumulate gradients, or use activation checkpointing. In inference, switch gradients off.</source>
        <translation>减小微批次并累积梯度，或使用激活重计算。推理时请关闭梯度。</translation>
    </message>
    <message>
        <source>Checkpointing costs about a third more time.</source>
        <translation>重计算约多花三分之一的时间。</translation>
    </message>
    <message>
        <source>Look at what this step does differently. If it is a larger batch, cap or truncate the inputs, or batch by tokens.</source>
        <translation>检查此迭代有何不同。如果是批次更大，请限制或截断输入，或按 token 数组批。</translation>
    </message>
    <message>
        <source>The cache grows with each token of each sequence. Generate for fewer sequences at once, or fewer tokens.</source>
        <translation>缓存随每个序列的每个 token 增长。请减少同时生成的序列数或 token 数。</translation>
    </message>
    <message>
        <source>it is no snapshot of an allocator: it lists no segments</source>
        <translation>它不是分配器快照：没有列出内存段</translation>
    </message>
    <message>
        <source>it unfolds to more than %1 times its size</source>
        <translation>它展开后超过自身大小的 %1 倍</translation>
    </message>
    <message>
        <source>one of its entries has no valid &quot;%1&quot;</source>
        <translation>其中一个条目没有有效的 &quot;%1&quot;</translation>
    </message>
    <message>
        <source>All others</source>
        <translation>其他全部</translation>
    </message>
    <message>
        <source>Segment</source>
        <translation>内存段</translation>
    </message>
    <message>
        <source>In holes</source>
        <translation>空洞总量</translation>
    </message>
    <message>
        <source>Largest hole</source>
        <translation>最大空洞</translation>
    </message>
    <message>
        <source>Segments cannot be grouped by anything else.</source>
        <translation>内存段不能与其他键一起分组。</translation>
    </message>
    <message>
        <source>Failed request</source>
        <translation>失败的申请</translation>
    </message>
    <message>
        <source>The last request that ran out of memory</source>
        <translation>最后一次因内存不足而失败的申请</translation>
    </message>
    <message>
        <source>Purpose</source>
        <translation>用途</translation>
    </message>
    <message>
        <source>Line of your code</source>
        <translation>你的代码行</translation>
    </message>
    <message>
        <source>(outside your code)</source>
        <translation>（你的代码之外）</translation>
    </message>
    <message>
        <source>Before the recording</source>
        <translation>记录开始之前</translation>
    </message>
    <message>
        <source>Weights</source>
        <translation>权重</translation>
    </message>
    <message>
        <source>Optimizer state</source>
        <translation>优化器状态</translation>
    </message>
    <message>
        <source>Gradients</source>
        <translation>梯度</translation>
    </message>
    <message>
        <source>Key-value cache</source>
        <translation>KV 缓存</translation>
    </message>
    <message>
        <source>Activations</source>
        <translation>激活值</translation>
    </message>
    <message>
        <source>Backward temporaries</source>
        <translation>反向临时张量</translation>
    </message>
    <message>
        <source>Other tensors</source>
        <translation>其他张量</translation>
    </message>
    <message>
        <source>Live at the failure or the peak</source>
        <translation>失败或峰值时的存活内存</translation>
    </message>
    <message>
        <source>Besides, %1 were free in pieces. Expandable segments may win those back.</source>
        <translation>此外，还有 %1 空闲碎片。可扩展内存段也许能收回它们。</translation>
    </message>
    <message>
        <source>Besides, %1 were free in pieces, which would not have been enough.</source>
        <translation>此外，还有 %1 空闲碎片，但即使合并也不够用。</translation>
    </message>
    <message>
        <source>The step added %1 of weights, gradients and optimizer state.</source>
        <translation>此迭代新增了 %1 的权重、梯度和优化器状态。</translation>
    </message>
    <message>
        <source>Find the list, dictionary or cache that keeps these tensors; a hook or a callback may fill it. Keep only the numbers that you need, or move them to the host.</source>
        <translation>找到保留这些张量的列表、字典或缓存；填充它的可能是钩子或回调。只保留需要的数值，或把它们移到主机。</translation>
    </message>
    <message>
        <source>A smaller batch will help little. Shard the model and its optimizer over more devices, train fewer parameters, or use a fused or 8-bit optimizer.</source>
        <translation>减小批大小帮助不大。请把模型和优化器切分到更多设备、减少训练的参数，或使用融合的或 8 位的优化器。</translation>
    </message>
    <message>
        <source>Analysing…</source>
        <translation>正在分析…</translation>
    </message>
    <message>
        <source>Fetching: %1% of %2, %3 of %4 ranks done</source>
        <translation>正在获取：%1%（共 %2），已完成 %3 / %4 个 Rank</translation>
    </message>
    <message>
        <source>Opens the window. A PATH is a profile folder, a trace file, a workspace or HOST:PATH.</source>
        <translation>打开窗口。PATH 可以是性能数据文件夹、Trace 文件、工作区或 HOST:PATH。</translation>
    </message>
    <message>
        <source>Give -o a file that ends in .png, .svg, .pdf, .html, .json, .json.gz or .json.zst</source>
        <translation>-o 的文件名必须以 .png、.svg、.pdf、.html、.json、.json.gz 或 .json.zst 结尾</translation>
    </message>
    <message>
        <source>A web page is always arranged by rank.</source>
        <translation>网页总是按 Rank 排列。</translation>
    </message>
    <message>
        <source>The file to write: .png, .svg, .pdf, .html, .json, .json.gz or .json.zst.</source>
        <translation>要写入的文件：.png、.svg、.pdf、.html、.json、.json.gz 或 .json.zst。</translation>
    </message>
    <message>
        <source>The most that a web page&apos;s timeline may take (default 8).</source>
        <translation>网页中时间线的大小上限（默认 8）。</translation>
    </message>
    <message>
        <source>Save the timeline as a figure or a web page, or all ranks as one aligned trace.</source>
        <translation>把时间线保存为图片或网页，或把所有 Rank 保存为一个已对齐的 Trace。</translation>
    </message>
    <message>
        <source>--split goes with --json.</source>
        <translation>--split 需要与 --json 一起使用。</translation>
    </message>
    <message>
        <source>With --json, print the columns once and each row as a list.</source>
        <translation>与 --json 一起使用时，列名只输出一次，每行输出为一个列表。</translation>
    </message>
    <message>
        <source>The connection was closed.</source>
        <translation>连接已关闭。</translation>
    </message>
    <message>
        <source>Open a Remote Profile</source>
        <translation>打开远程性能数据</translation>
    </message>
    <message>
        <source>The profile&apos;s place, as in user@host:/scratch/job. It is reached with your own ssh.</source>
        <translation>性能数据的位置，例如 user@host:/scratch/job。将通过你自己的 ssh 访问。</translation>
    </message>
    <message>
        <source>Rank %1 holds %2 more than rank %3 at its peak, above all in %4.</source>
        <translation>Rank %1 多占用 %2（与 Rank %3 的峰值相比），主要是%4。</translation>
    </message>
    <message>
        <source>%1 had piled up by then, from before the history and from %2 of its %3 steps.</source>
        <translation>此时已累积 %1，一部分来自历史记录开始之前，另一部分来自已记录的 %3 个迭代中的 %2 个。</translation>
    </message>
    <message>
        <source>Most of what this step allocated comes from %1.</source>
        <translation>此迭代分配的内存大多来自 %1。</translation>
    </message>
    <message>
        <source>The paths of one profile must all be on one machine.</source>
        <translation>同一份性能数据的路径必须在同一台机器上。</translation>
    </message>
    <message>
        <source>en</source>
        <comment>the code of this language</comment>
        <translation>zh_CN</translation>
    </message>
    <message>
        <source>The other side sent something that is no message of Rankline&apos;s.</source>
        <translation>对方发送的内容不是 Rankline 的消息。</translation>
    </message>
    <message>
        <source>The copy of %1 arrived damaged, and is fetched anew next time: %2</source>
        <translation>%1 的副本在传输后已损坏，下次会重新获取：%2</translation>
    </message>
    <message>
        <source>%1 is reached through ssh, which cannot be started: %2</source>
        <translation>%1 需要通过 ssh 访问，但 ssh 无法启动：%2</translation>
    </message>
    <message>
        <source>%1 cannot be reached.</source>
        <translation>无法连接 %1。</translation>
    </message>
    <message>
        <source>Rankline is not installed on %1, or not on its PATH.</source>
        <translation>%1 上没有安装 Rankline，或它不在 PATH 中。</translation>
    </message>
    <message>
        <source>The Rankline on %1 does not start.</source>
        <translation>%1 上的 Rankline 无法启动。</translation>
    </message>
    <message>
        <source>Install version %1 there, or set RANKLINE_ARCHIVE to its relocatable archive for %2.</source>
        <translation>请在那里安装 %1 版，或把 RANKLINE_ARCHIVE 设为它适用于 %2 的可重定位压缩包。</translation>
    </message>
    <message>
        <source>The connection to %1 broke. Open the profile again, and it goes on where it stopped.</source>
        <translation>与 %1 的连接已中断。再次打开即可从中断处继续。</translation>
    </message>
    <message>
        <source>Rankline could not be installed on %1: %2</source>
        <translation>无法在 %1 上安装 Rankline：%2</translation>
    </message>
    <message>
        <source>Run the shards on the machine that has the profile.</source>
        <translation>请在存放性能数据的机器上运行分片导入。</translation>
    </message>
    <message>
        <source>Show in Timeline</source>
        <translation>在时间线中显示</translation>
    </message>
    <message>
        <source>These lanes do not fit a page of %1. Choose fewer with --ranks or --lanes.</source>
        <translation>这些泳道放不进 %1 的网页。请用 --ranks 或 --lanes 减少内容。</translation>
    </message>
    <message>
        <source>No rank is shown.</source>
        <translation>没有显示任何 Rank。</translation>
    </message>
    <message>
        <source>%1 slices that the page does not hold one by one. The busiest is:</source>
        <translation>%1 个未在网页中逐个保存的切片。其中最繁忙的是：</translation>
    </message>
    <message>
        <source>detail left out</source>
        <translation>已省略细节</translation>
    </message>
    <message>
        <source>Hits: %1, and perhaps more where detail is left out</source>
        <translation>命中：%1，省略细节之处可能还有更多</translation>
    </message>
    <message>
        <source>Hits: %1</source>
        <translation>命中：%1</translation>
    </message>
    <message>
        <source>%1: starts at %2 and takes %3</source>
        <translation>%1：开始于 %2，耗时 %3</translation>
    </message>
    <message>
        <source>To stay within %1, slices shorter than %2 are joined where the ruler is hatched.</source>
        <translation>为了不超过 %1，标尺带斜线之处短于 %2 的切片已合并。</translation>
    </message>
    <message>
        <source>Only the first %1 ranks here have their lanes. The others have one row each.</source>
        <translation>这里只有前 %1 个 Rank 带有泳道，其余每个只有一行。</translation>
    </message>
    <message>
        <source>Search slices</source>
        <translation>搜索切片</translation>
    </message>
    <message>
        <source>Show All</source>
        <translation>显示全部</translation>
    </message>
    <message>
        <source>The timeline needs the page&apos;s script.</source>
        <translation>时间线需要网页中的脚本。</translation>
    </message>
    <message>
        <source>Further callers</source>
        <translation>更远的调用方</translation>
    </message>
    <message>
        <source>If several clock offsets fit RANK equally well, use candidate number K.</source>
        <translation>当有多个时钟偏移量同样适合 RANK 时，选用第 K 个候选值。</translation>
    </message>
    <message>
        <source>If the host in a HOST:PATH does not have this version of Rankline, install it in your home directory on that host.</source>
        <translation>如果 HOST:PATH 中的主机没有此版本的 Rankline，则将其安装到你在该主机上的主目录中。</translation>
    </message>
    <message>
        <source>Add --install-remote to install this version in your home directory on that host.</source>
        <translation>加上 --install-remote 即可将当前版本安装到你在该主机上的主目录中。</translation>
    </message>
    <message>
        <source>Exit with status 3 if the new run&apos;s step time is longer by more than this percentage, or with status 4 if that cannot be determined.</source>
        <translation>新运行的迭代耗时增幅超过此百分比时，以状态码 3 退出；无法判断时以状态码 4 退出。</translation>
    </message>
    <message>
        <source>List the changes in one topic instead of the causes. The topics are %1.</source>
        <translation>列出某个主题下的变化，而不列出原因。可选主题：%1。</translation>
    </message>
    <message>
        <source>Line up the two runs at the start of this op. Give its name, or part of its name.</source>
        <translation>按此算子的开始时间对齐两次运行。可给出完整名称或名称的一部分。</translation>
    </message>
    <message>
        <source>Which occurrence of the --anchor op to use, counting from --line-up-step or else from the first compared step.</source>
        <translation>使用 --anchor 算子的第几次出现，从 --line-up-step 指定的迭代算起；未指定时从第一个参与对比的迭代算起。</translation>
    </message>
    <message>
        <source>Show only the lanes whose &quot;process/thread&quot; name matches this regular expression.</source>
        <translation>仅显示“进程/线程”名称与此正则表达式匹配的泳道。</translation>
    </message>
    <message>
        <source>Group the timeline by rank, or put the same lane of all ranks together.</source>
        <translation>按 Rank 对时间线分组，或将各 Rank 的同一泳道排在一起。</translation>
    </message>
    <message>
        <source>The kernel and step rules cannot be changed together with --shard. Import all shards first, then run one more import with the rules.</source>
        <translation>使用 --shard 时不能更改 Kernel 和迭代规则。请先导入所有分片，再带上规则运行一次导入。</translation>
    </message>
    <message>
        <source>The job reaches %1% of the device&apos;s peak 16-bit throughput of %2 TFLOP/s.</source>
        <translation>该作业达到了设备 16 位峰值算力（%2 TFLOP/s）的 %1%。</translation>
    </message>
    <message>
        <source>Serve a profile to a Rankline on another machine. It is started for you through ssh when you open HOST:PATH.</source>
        <translation>向另一台机器上的 Rankline 提供性能数据。打开 HOST:PATH 时会通过 ssh 自动启动此命令。</translation>
    </message>
    <message>
        <source>Multiply by FACTOR the time of the matching slices, of the slices inside them, and of the device tasks they launch. A factor of 0 removes them.</source>
        <translation>将匹配的切片、其内部切片及其下发的设备任务的耗时乘以 FACTOR。系数为 0 表示将其移除。</translation>
    </message>
    <message>
        <source>List the ranks whose source files no longer exist, and remove them after asking. This applies to the workspaces given as arguments, or to all if none is given.</source>
        <translation>列出源文件已不存在的 Rank，经确认后将其移除。作用于参数中指定的工作区；未指定时作用于全部工作区。</translation>
    </message>
    <message>
        <source>What to change?</source>
        <translation>该改什么？</translation>
    </message>
    <message>
        <source>This file holds ranks that are also in other files, and each rank is counted only once. To see this file, open it on its own.</source>
        <translation>此文件中的 Rank 也存在于其他文件中，每个 Rank 只计一次。要查看此文件，请单独打开。</translation>
    </message>
    <message>
        <source>This snapshot&apos;s history starts when {detail} was already allocated. Earlier peaks and failed allocations are unknown, and steps are counted from the start of the history.</source>
        <translation>此快照的历史记录开始时已分配了 {detail}。更早的峰值和分配失败无从得知，迭代从历史记录的起点开始计数。</translation>
    </message>
    <message>
        <source>According to its clock, this rank was recorded at a different time than all the others ({detail}). Either its host&apos;s clock is wrong, or its file comes from a different run.</source>
        <translation>按其自身的时钟，此 Rank 的采集时间与其他所有 Rank 都不同（{detail}）。可能是其主机时钟有误，也可能该文件来自另一次运行。</translation>
    </message>
    <message>
        <source>This rank seems to come from a different run: it was recorded at a different time than the others ({detail}), and the end times of its collectives agree less well with theirs. It is not used to align clocks or measure waiting.</source>
        <translation>此 Rank 似乎来自另一次运行：它的采集时间与其他 Rank 不同（{detail}），且其集合通信的结束时间与其他 Rank 吻合较差。它不用于对齐时钟或计算等待时间。</translation>
    </message>
    <message>
        <source>This rank numbers its collectives differently from its peers ({detail}), which happens when ranks run different numbers of warm-up calls. The collectives were matched by content and timing instead.</source>
        <translation>此 Rank 集合通信名称中的序号与同组其他 Rank 不一致（{detail}），各 Rank 预热调用次数不同时会出现这种情况。已改为按内容和时间匹配集合通信。</translation>
    </message>
    <message>
        <source>This rank&apos;s collectives do not correspond to those of its peers ({detail}), so they are not used to align clocks or measure waiting. The files may come from different runs, or hold only a sample of the calls.</source>
        <translation>此 Rank 的集合通信与同组其他 Rank 的对应不上（{detail}），因此不用于对齐时钟或计算等待时间。这些文件可能来自不同的运行，或只包含部分调用的采样。</translation>
    </message>
    <message>
        <source>Only steps %2 of %1 are compared. The mean step time over all %4 steps of that run is %3.</source>
        <translation>%1 中只有迭代 %2 参与对比。该次运行全部 %4 个迭代的平均耗时为 %3。</translation>
    </message>
    <message>
        <source>Not all ranks of %1 could be aligned to one clock, so its critical path covers only ranks %2.</source>
        <translation>%1 的各 Rank 未能全部对齐到同一时钟，因此其关键路径只涵盖 Rank %2。</translation>
    </message>
    <message>
        <source>A known cause that weighs more in %1: %2 %3</source>
        <translation>在 %1 中影响更大的一个已知原因：%2 %3</translation>
    </message>
    <message>
        <source>%1 is incomplete. Problems found in its files: %2. The first is in %3: %4</source>
        <translation>%1 不完整。其文件中有 %2 处问题，第一处在 %3：%4</translation>
    </message>
    <message>
        <source>The two runs are too different for their step times to be checked against the limit.</source>
        <translation>两次运行差异过大，无法判断迭代耗时的变化是否超过阈值。</translation>
    </message>
    <message>
        <source>&quot;Grew&quot; and &quot;Shrank&quot; mean that the change is larger than the step-to-step noise. &quot;Hidden&quot; means that the work grew but its time on the critical path did not.</source>
        <translation>“增加”和“减少”表示变化超出了迭代间的噪声。“被掩盖”表示该工作的耗时增加了，但它在关键路径上的时间没有增加。</translation>
    </message>
    <message>
        <source>Transfer time, taken for each collective from the rank that spent the least time in it</source>
        <translation>传输时间，每次集合通信取耗时最短的那个 Rank 的时间</translation>
    </message>
    <message>
        <source>How much the allocated memory grows with each step</source>
        <translation>已分配内存每个迭代的增长量</translation>
    </message>
    <message>
        <source>With the steps lined up as they are, %1 has no step that corresponds to this one.</source>
        <translation>按当前的迭代对齐方式，%1 中没有与此迭代对应的迭代。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; has no occurrence %5 in %2: the count from step %4 onwards is only %3.</source>
        <translation>%2 中的“%1”没有第 %5 次出现：从迭代 %4 起只出现了 %3 次。</translation>
    </message>
    <message>
        <source>The clocks of the ranks in %1 are not aligned with each other, so each rank is placed by its own start time.</source>
        <translation>%1 中各 Rank 的时钟未相互对齐，因此各 Rank 按自己的开始时间放置。</translation>
    </message>
    <message>
        <source>Some steps replay a captured graph, but %1 of the steps, such as %2, launch the same kernels one by one.</source>
        <translation>部分迭代重放已捕获的计算图，但有 %1 个迭代（例如 %2）逐个下发同样的 Kernel。</translation>
    </message>
    <message>
        <source>The loop stalls for %1, in multiples of Python&apos;s 5 ms thread switch interval, which points to another thread holding the GIL.</source>
        <translation>训练循环停顿共 %1，且每次都是 Python 线程切换间隔（5 ms）的整数倍，这表明有另一个线程占用了 GIL。</translation>
    </message>
    <message>
        <source>%1 collectives of less than %2 each take %3, and could be merged into fewer calls.</source>
        <translation>有 %1 次集合通信每次不足 %2，共耗时 %3，可以合并为更少的调用。</translation>
    </message>
    <message>
        <source>The ranks lose %1 waiting for each other, but no particular rank or operation explains it.</source>
        <translation>各 Rank 因相互等待损失了 %1，但无法归因于某个具体的 Rank 或操作。</translation>
    </message>
    <message>
        <source>A different rank may be late in each step. Record step markers, or use --step-range to say which range is a step.</source>
        <translation>每个迭代中晚到的 Rank 可能不同。请记录迭代标记，或用 --step-range 指定哪个区间是迭代。</translation>
    </message>
    <message>
        <source>The step spends %1 in collectives that could not be matched on any other rank, so how much of that is waiting, and for whom, cannot be known.</source>
        <translation>迭代中有 %1 花在无法与其他 Rank 匹配的集合通信上，因此无法得知其中有多少是等待、在等谁。</translation>
    </message>
    <message>
        <source>The step spends %1 in collectives with rank %2, which is not loaded, so how much of that is waiting cannot be known.</source>
        <translation>迭代中有 %1 花在与 Rank %2 的集合通信上，而该 Rank 未加载，因此无法得知其中有多少是等待。</translation>
    </message>
    <message>
        <source>The step spends %1 in collectives after all loaded ranks have arrived. The profile does not say how many ranks the job has, so this may be time spent waiting for ranks that are not loaded.</source>
        <translation>所有已加载的 Rank 到达之后，迭代中仍有 %1 花在集合通信上。性能数据未说明作业有多少个 Rank，因此这可能是在等待未加载的 Rank。</translation>
    </message>
    <message>
        <source>Add any other profiles of this job, or record at a profiler level that includes the communication groups.</source>
        <translation>请添加此作业的其他性能数据，或使用会记录通信域的 Profiler 级别重新采集。</translation>
    </message>
    <message>
        <source>The step spends %1 in collectives whose communication group was not recorded. Their members are inferred from timing, so this may be waiting for other ranks.</source>
        <translation>迭代中有 %1 花在未记录通信域的集合通信上。其成员由时序推断，因此这可能是在等待其他 Rank。</translation>
    </message>
    <message>
        <source>Overlap it with computation, send less data, or use faster links. The estimated gain assumes that all of it is overlapped.</source>
        <translation>请让它与计算重叠、减少通信量，或使用更快的链路。预估收益假设这些通信全部被掩盖。</translation>
    </message>
    <message>
        <source>Use more micro-batches or an interleaved schedule. The estimated gain assumes that no stage ever waits.</source>
        <translation>请增加微批次数，或使用交错式调度。预估收益假设所有阶段都不再等待。</translation>
    </message>
    <message>
        <source>Rank %1 is late because its device sits idle although work has been launched%2.</source>
        <translation>Rank %1 晚到，因为任务已下发，其设备却仍然空闲%2。</translation>
    </message>
    <message>
        <source>Ranks %1 are late because their devices sit idle although work has been launched%2.</source>
        <translation>Rank %1 晚到，因为任务已下发，其设备却仍然空闲%2。</translation>
    </message>
    <message>
        <source>Record tensor shapes to find out why. If this rank&apos;s shapes are larger, balance the data or the experts. If not, check the device&apos;s clock speed and what else is using it.</source>
        <translation>请采集张量形状以判断原因。若此 Rank 的形状更大，请均衡数据或专家；否则请检查设备的频率，以及是否有其他进程在使用它。</translation>
    </message>
    <message>
        <source>The tensor shapes are the same on all ranks, so check what interrupts these ranks, and check their clock speeds.</source>
        <translation>各 Rank 的张量形状相同，因此请检查是什么打断了这些 Rank，并检查其运行频率。</translation>
    </message>
    <message>
        <source>That work runs on %1, which is not the device that runs this rank&apos;s collectives.</source>
        <translation>这项工作运行在 %1 上，与此 Rank 执行集合通信的设备不同。</translation>
    </message>
    <message>
        <source>Balance the work: split batches by token count, and place experts by their load. The estimated gain assumes that the extra work moves to the other ranks.</source>
        <translation>请均衡工作量：按 token 数划分批次，按负载分配专家。预估收益假设多出的工作分摊给了其他 Rank。</translation>
    </message>
    <message>
        <source>Rankline does not recognise the profiler that wrote this trace, so it cannot tell which slices are computation, communication or waiting.</source>
        <translation>Rankline 无法识别生成此 Trace 的采集工具，因此无法判断哪些切片是计算、通信或等待。</translation>
    </message>
    <message>
        <source>Most members skipped the second of these calls, which they made at this point in earlier steps.</source>
        <translation>多数成员跳过了后一种调用，而它们在之前的迭代中都在此处发起过该调用。</translation>
    </message>
    <message>
        <source>A dump&apos;s rank is known only from its file name. Rename the files so that each name ends with the global rank.</source>
        <translation>转储属于哪个 Rank 只能从文件名得知。请重命名文件，使每个文件名以其全局 Rank 编号结尾。</translation>
    </message>
    <message>
        <source>Some calls are unfinished, but the call counts alone do not show which rank is waiting for which.</source>
        <translation>有些调用尚未完成，但仅凭调用计数无法得知谁在等谁。</translation>
    </message>
    <message>
        <source>A dump does not record how long a call has waited, so dumps of a job that is still running can look the same.</source>
        <translation>转储不记录调用已等待多久，因此仍在正常运行的作业，其转储也可能是这样。</translation>
    </message>
    <message>
        <source>Waiting directly: %1. Waiting indirectly, through other ranks: %2.</source>
        <translation>直接等待的有：%1。经由其他 Rank 间接等待的有：%2。</translation>
    </message>
    <message>
        <source>Rank %1 called %2. At the same point in its earlier sequence of calls, it called %3 in group %4.</source>
        <translation>Rank %1 调用了 %2。而在此前调用序列的同一位置，它调用的是通信域 %4 中的 %3。</translation>
    </message>
    <message>
        <source>No rank is missing from a call. On %1, %2 has not finished, although every member has reached it.</source>
        <translation>没有 Rank 缺席调用。在 %1 上，%2 尚未完成，但所有成员都已到达该调用。</translation>
    </message>
    <message>
        <source>%1 No member is busy elsewhere, so either the ranks are waiting for each other in different calls, or the link between them is down.</source>
        <translation>%1没有成员在忙于其他工作，因此要么各 Rank 在不同的调用中互相等待，要么它们之间的链路已中断。</translation>
    </message>
    <message>
        <source>The allocated memory consisted of: %1.</source>
        <translation>已分配内存的构成：%1。</translation>
    </message>
    <message>
        <source>%1 On rank %2 (%3), %5 of %6 steps left memory behind, %4 in total, that was not freed before the recording ended.</source>
        <translation>%1在 Rank %2（%3）上，%6 个迭代中有 %5 个留下了内存，共 %4，直到采集结束仍未释放。</translation>
    </message>
    <message>
        <source>An allocation at least this large succeeded earlier. Whether the fragmented free memory would have been enough depends on the process&apos;s memory limit, which is not recorded.</source>
        <translation>此前曾成功分配过不小于此大小的内存。这些空闲碎片合起来是否够用，取决于进程的内存上限，而该上限未被记录。</translation>
    </message>
    <message>
        <source>Of the free memory, %1 is in empty segments held by a captured graph or another private memory pool.</source>
        <translation>空闲内存中有 %1 位于空的内存段中，这些段由已捕获的图或其他私有内存池持有。</translation>
    </message>
    <message>
        <source>The largest free block could not be used, because it belongs to another stream or memory pool, or the allocator may not split it.</source>
        <translation>最大的空闲块无法使用，因为它属于其他 Stream 或内存池，或分配器不允许拆分它。</translation>
    </message>
    <message>
        <source>Together with the %1 that was not yet reserved, the free memory would have been enough.</source>
        <translation>空闲内存加上尚未预留的 %1，本来是够用的。</translation>
    </message>
    <message>
        <source>Most of the memory in the largest of these categories was allocated by %1.</source>
        <translation>其中最大一类的内存大多由 %1 分配。</translation>
    </message>
    <message>
        <source>The previous step fit in memory because it started with %1 allocated, while this step started with %2.</source>
        <translation>上一个迭代没有耗尽内存，是因为它开始时只分配了 %1，而此迭代开始时已分配 %2。</translation>
    </message>
    <message>
        <source>The memory allocated at the start of a step grew from %1 to %2, as tensors were replaced by larger ones.</source>
        <translation>迭代开始时已分配的内存从 %1 增长到 %2，因为张量不断被更大的张量替换。</translation>
    </message>
    <message>
        <source>The allocator had been able to reserve %1 earlier, so another process or library has since taken some of the device&apos;s memory.</source>
        <translation>分配器此前曾预留到 %1，说明之后有其他进程或库占用了部分设备内存。</translation>
    </message>
    <message>
        <source>The number of micro-batches can be changed only for a pipeline-parallel job whose steps and micro-batches were recorded.</source>
        <translation>只有记录了迭代和微批次的流水线并行作业，才能更改微批次数。</translation>
    </message>
    <message>
        <source>There is nothing to balance: no two ranks both do the same work and have aligned clocks.</source>
        <translation>没有可均衡的内容：不存在工作相同且时钟已对齐的两个 Rank。</translation>
    </message>
    <message>
        <source>Rank %1 has no peer to compare with: no other rank both does the same work and has its clock aligned with it.</source>
        <translation>Rank %1 没有可比较的同类 Rank：没有其他 Rank 既与它做相同的工作，又与它时钟对齐。</translation>
    </message>
    <message>
        <source>Its critical path is no longer than usual, so its ranks may have begun to record at different times.</source>
        <translation>它的关键路径并不比平常长，因此各 Rank 开始记录的时间可能不同。</translation>
    </message>
    <message>
        <source>Its critical path is %1 longer than in a typical step. Of that, %2 is spent in %3, mostly on rank %4.</source>
        <translation>其关键路径比典型迭代长 %1，其中 %2 花在 %3 上，主要位于 Rank %4。</translation>
    </message>
    <message>
        <source>The steps of this job contain too many slices for the critical path to be computed.</source>
        <translation>此作业的迭代包含的切片过多，无法计算关键路径。</translation>
    </message>
    <message>
        <source>Use --step-range to choose a shorter range as the step, or open fewer ranks.</source>
        <translation>请用 --step-range 选择更短的区间作为迭代，或减少打开的 Rank。</translation>
    </message>
    <message>
        <source>There is only one rank, so there is nothing to match or align.</source>
        <translation>只有一个 Rank，因此没有可匹配或对齐的内容。</translation>
    </message>
    <message>
        <source>No collective could be matched between the ranks.</source>
        <translation>各 Rank 之间没有能够匹配的集合通信。</translation>
    </message>
    <message>
        <source>The time that fixing this rank would have saved over all steps. Delay that it only passed on from another rank is not counted.</source>
        <translation>解决此 Rank 的问题本可在所有迭代中节省的时间。它只是从其他 Rank 传递过来的延迟不计入。</translation>
    </message>
    <message>
        <source>How much of the delay comes from this cause, judged by how much longer it takes than on a typical rank</source>
        <translation>此原因造成的那部分延迟，按它比典型 Rank 多花的时间计算</translation>
    </message>
    <message>
        <source>The part of Not Overlapped that is not known to be waiting. It includes any waiting that could not be told apart from transfer</source>
        <translation>“未掩盖通信”中除已知等待之外的部分，包含无法与传输区分的等待</translation>
    </message>
    <message>
        <source>This slice is not part of the work in any recorded step, so Rankline cannot tell what it waited for.</source>
        <translation>此切片不属于任何已记录迭代中的工作，因此无法得知它在等待什么。</translation>
    </message>
    <message>
        <source>The innermost range annotated in your code that contains this work or its launch</source>
        <translation>你在代码中标注的、包含该工作或其下发调用的最内层区间</translation>
    </message>
    <message>
        <source>Keep tensors in one memory format: turn off the NPU&apos;s internal formats, and also turn off JIT compilation of operators.</source>
        <translation>让张量保持同一种排布格式：关闭 NPU 私有格式，同时关闭算子的即时编译。</translation>
    </message>
    <message>
        <source>Replay a captured graph, enable level 2 of the task queue, or increase the batch size.</source>
        <translation>重放捕获的计算图、启用二级下发队列（task queue），或增大批次。</translation>
    </message>
    <message>
        <source>Graph capture needs fixed shapes and more memory, and the captured code must not read values back to the host.</source>
        <translation>捕获计算图要求形状固定，并需要更多内存，且被捕获的代码不能把数值读回 Host。</translation>
    </message>
    <message>
        <source>This gain requires enough free CPU cores.</source>
        <translation>要获得该收益，需要有足够的空闲 CPU 核。</translation>
    </message>
    <message>
        <source>Vectorise that loop: replace its if statements with tensor operations and masks, and call item() or tolist() once at the end.</source>
        <translation>请将该循环向量化：用张量运算和掩码代替 if 语句，最后只调用一次 item() 或 tolist()。</translation>
    </message>
    <message>
        <source>These calls make the host wait, because the size of their result depends on the data. Use fixed-shape masks, or one grouped matrix multiplication for all experts.</source>
        <translation>这些调用的结果大小取决于数据，因此 Host 必须等待。请使用固定形状的掩码，或对所有专家用一次分组矩阵乘。</translation>
    </message>
    <message>
        <source>Call gc.freeze() after setup and turn off automatic garbage collection. Then collect every few hundred steps, in the same step on all ranks.</source>
        <translation>初始化完成后调用 gc.freeze() 并关闭自动垃圾回收，之后每隔几百个迭代，在所有 Rank 的同一迭代中回收一次。</translation>
    </message>
    <message>
        <source>Tensors held by reference cycles will then be freed later.</source>
        <translation>被循环引用持有的张量会因此更晚释放。</translation>
    </message>
    <message>
        <source>Let communication kernels use fewer of the device&apos;s cores, and compare with a run that does not overlap communication and computation.</source>
        <translation>让通信 Kernel 少占用设备的核，并与不做通算重叠的运行对比。</translation>
    </message>
    <message>
        <source>Check the tensor shapes in that line of code, and compute its result in chunks.</source>
        <translation>请检查该行代码中的张量形状，并分块计算其结果。</translation>
    </message>
    <message>
        <source>Expandable segments are already enabled. Allocate long-lived tensors in one buffer, before the temporary ones.</source>
        <translation>可扩展内存段已经启用。请在分配临时张量之前，把长期存活的张量分配在同一个缓冲区中。</translation>
    </message>
    <message>
        <source>Message sizes come from NCCL&apos;s NVTX ranges, whose details a default export leaves out. Trace NVTX, and pass this to nsys export:</source>
        <translation>消息大小来自 NCCL 的 NVTX 区间，而默认导出不含这些区间的详细信息。请跟踪 NVTX，并给 nsys export 加上：</translation>
    </message>
    <message>
        <source>Open the .xplane.pb file, which holds more than the JSON file beside it. If you already opened that file, this data is not available from it.</source>
        <translation>请打开 .xplane.pb 文件，它比旁边的 JSON 文件内容更多。如果打开的已是该文件，则无法从中得到这些数据。</translation>
    </message>
    <message>
        <source>Allow reduced precision in matrix multiplications, or compute in bfloat16.</source>
        <translation>允许矩阵乘使用较低精度，或用 bfloat16 计算。</translation>
    </message>
    <message>
        <source>a compressed XPlane profile cannot be read directly, so decompress it first</source>
        <translation>无法直接读取压缩的 XPlane 性能数据，请先解压</translation>
    </message>
    <message>
        <source>The duration of the corresponding slice on this rank: same lane, same name and same occurrence number</source>
        <translation>此 Rank 上对应切片的耗时：泳道、名称和出现次序均相同</translation>
    </message>
    <message>
        <source>The full size of each collective&apos;s data, such as the whole output of an all-gather</source>
        <translation>每次集合通信的完整数据量，例如 all-gather 的整个输出</translation>
    </message>
    <message>
        <source>Time spent waiting for the last rank to arrive, averaged over the chosen ranks</source>
        <translation>等待最后一个 Rank 到达的时间，取所选 Rank 的平均值</translation>
    </message>
    <message>
        <source>For each collective, the time of the rank that spent the least time in it</source>
        <translation>每次集合通信取耗时最短的那个 Rank 的时间</translation>
    </message>
    <message>
        <source>Bus bandwidth as in nccl-tests: the algorithm bandwidth adjusted for the type of collective and the number of ranks. Compare it with the hardware&apos;s peak.</source>
        <translation>总线带宽，定义同 nccl-tests：按集合通信类型和 Rank 数对算法带宽折算所得。可与硬件峰值比较。</translation>
    </message>
    <message>
        <source>The number of calls on the member rank that made the most</source>
        <translation>调用最多的那个成员 Rank 的调用次数</translation>
    </message>
    <message>
        <source>Whether the profile lists the group&apos;s members. If not, the members shown are the loaded ranks whose calls match each other</source>
        <translation>性能数据是否记录了该通信域的成员。若没有，则显示调用能相互匹配的已加载 Rank</translation>
    </message>
    <message>
        <source>Tokens per step, counted as the rows of the experts&apos; matrix multiplications. This needs recorded shapes</source>
        <translation>每个迭代的 token 数，按专家矩阵乘的行数统计（需记录形状）</translation>
    </message>
    <message>
        <source>No expert computation was found: the profile has no grouped matrix multiplications, and no work between an MoE dispatch and combine.</source>
        <translation>未发现专家计算：性能数据中没有分组矩阵乘，MoE 的 dispatch 与 combine 之间也没有计算。</translation>
    </message>
    <message>
        <source>The FLOPs of the matrix multiplications, convolutions and attention in this row, divided by the time of their kernels</source>
        <translation>此行中矩阵乘、卷积和注意力的计算量除以其 Kernel 的耗时</translation>
    </message>
    <message>
        <source>A lower bound on the memory bandwidth used, assuming that each input is read once and each output is written once</source>
        <translation>所用内存带宽的下限，假设每个输入只读一次、每个输出只写一次</translation>
    </message>
    <message>
        <source>The achieved TFLOP/s as a share of the roofline limit at this arithmetic intensity (FLOPs per byte)</source>
        <translation>实际 TFLOP/s 占该计算强度（每字节 FLOPs）下 Roofline 上限的比例</translation>
    </message>
    <message>
        <source>The throughput of one replica, if the serving engine records token counts</source>
        <translation>单个副本的吞吐量（需推理引擎记录 token 数）</translation>
    </message>
    <message>
        <source>The time from the last device task of the previous step to the first device task of this step</source>
        <translation>从上一迭代的最后一个设备任务到本迭代第一个设备任务的时间</translation>
    </message>
    <message>
        <source>This cause can be detected only by comparing a rank with its peers.</source>
        <translation>只有把一个 Rank 与同类 Rank 对比，才能发现此原因。</translation>
    </message>
    <message>
        <source>How many times the top-level row&apos;s work was reached through these callers</source>
        <translation>顶层行的工作经由这些调用者被调用的次数</translation>
    </message>
    <message>
        <source>Measured from the end of the previous step to the end of this step&apos;s marker or of its last task, whichever is later. Times are averaged over the row&apos;s ranks or steps</source>
        <translation>从上一个迭代结束算起，到本迭代的标记结束或最后一个任务结束（取较晚者）。各时间为该行各 Rank 或各迭代的平均值</translation>
    </message>
    <message>
        <source>Steps that take much longer than the other steps of the same rank, or than the same step on other ranks</source>
        <translation>耗时远长于同一 Rank 的其他迭代，或远长于其他 Rank 上同一迭代的那些迭代</translation>
    </message>
    <message>
        <source>%1 is a workspace, so it cannot be opened together with other paths or with another workspace folder.</source>
        <translation>%1 是工作区，不能与其他路径一起打开，也不能为它另行指定工作区文件夹。</translation>
    </message>
    <message>
        <source>%1 has Rankline %2, whose workspaces are not compatible with this version, %3.</source>
        <translation>%1 上的 Rankline 为 %2，其工作区与当前版本 %3 不兼容。</translation>
    </message>
    <message>
        <source>%1 (these paths are relative to the folder that you unpack %2 into)</source>
        <translation>%1（这些路径相对于 %2 解压到的文件夹）</translation>
    </message>
    <message>
        <source>You can open the copy that was fetched last time without a connection: %1</source>
        <translation>上次获取的副本无需连接即可打开：%1</translation>
    </message>
    <message>
        <source>Each call&apos;s self time is drawn at the larger of its two values, so calls that vanished stay visible. Colours show the ratio of the two times, and do not take noise into account.</source>
        <translation>每个调用的自身耗时按双方中较大的值绘制，因此消失的调用仍然可见。颜色表示双方耗时之比，未考虑噪声。</translation>
    </message>
    <message>
        <source>Time per step of all slices with this name: %1 in %2, %3 in %4</source>
        <translation>所有同名切片每个迭代的总耗时：%2 中为 %1，%4 中为 %3</translation>
    </message>
    <message>
        <source>This path shows what %1 on rank %2 waited for in the %3 before it started.</source>
        <translation>此路径显示 Rank %2 上的 %1 在开始前的 %3 内等待了什么。</translation>
    </message>
    <message>
        <source>Here and below, times and counts are averages per step and per rank, and the largest change comes first.</source>
        <translation>此处及下文中，耗时和次数均为每个 Rank 每个迭代的平均值，变化最大的排在最前。</translation>
    </message>
    <message>
        <source>Zoom with W and S or Ctrl+wheel. Pan with A and D or by dragging. Press F to zoom to the selection. Press X or click a name to fold lanes.</source>
        <translation>按 W、S 或 Ctrl+滚轮缩放；按 A、D 或拖动平移；按 F 缩放到所选内容；按 X 或点击名称折叠泳道。</translation>
    </message>
    <message>
        <source>PNG image (*.png);;SVG image (*.svg);;PDF document (*.pdf)</source>
        <translation>PNG 图像 (*.png);;SVG 图像 (*.svg);;PDF 文档 (*.pdf)</translation>
    </message>
    <message>
        <source>at best, %1 less</source>
        <translation>最多减少 %1</translation>
    </message>
</context>
<context>
    <name>rankline::TimelineActions</name>
    <message>
        <source>Show All Flows</source>
        <translation>显示所有连线</translation>
    </message>
    <message>
        <source>Go to Step</source>
        <translation>转到迭代</translation>
    </message>
    <message>
        <source>Go to Marker</source>
        <translation>转到标记</translation>
    </message>
    <message>
        <source>Zoom In</source>
        <translation>放大</translation>
    </message>
    <message>
        <source>Zoom Out</source>
        <translation>缩小</translation>
    </message>
    <message>
        <source>Pan Left</source>
        <translation>向左平移</translation>
    </message>
    <message>
        <source>Pan Right</source>
        <translation>向右平移</translation>
    </message>
    <message>
        <source>Zoom to Selection</source>
        <translation>缩放到选区</translation>
    </message>
    <message>
        <source>Previous Zoom</source>
        <translation>上一个缩放</translation>
    </message>
    <message>
        <source>Next Zoom</source>
        <translation>下一个缩放</translation>
    </message>
    <message>
        <source>Reset Zoom</source>
        <translation>重置缩放</translation>
    </message>
    <message>
        <source>Previous Slice</source>
        <translation>上一个切片</translation>
    </message>
    <message>
        <source>Next Slice</source>
        <translation>下一个切片</translation>
    </message>
    <message>
        <source>Follow Flow Back</source>
        <translation>沿连线回溯</translation>
    </message>
    <message>
        <source>Follow Flow</source>
        <translation>沿连线前进</translation>
    </message>
    <message>
        <source>Select All</source>
        <translation>全选</translation>
    </message>
    <message>
        <source>Clear Selection</source>
        <translation>清除选择</translation>
    </message>
    <message>
        <source>Mark Selection</source>
        <translation>标记选区</translation>
    </message>
    <message>
        <source>Add Marker</source>
        <translation>添加标记</translation>
    </message>
    <message>
        <source>Delete All Markers</source>
        <translation>删除所有标记</translation>
    </message>
    <message>
        <source>Align Ranks on Its End</source>
        <translation>按其结束时间对齐各 Rank</translation>
    </message>
    <message>
        <source>Align Ranks on Its Start</source>
        <translation>按其开始时间对齐各 Rank</translation>
    </message>
    <message>
        <source>Set as Base Slice</source>
        <translation>设为基准切片</translation>
    </message>
    <message>
        <source>Align Its Start to the Base Slice</source>
        <translation>将其开始时间对齐到基准切片</translation>
    </message>
    <message>
        <source>Align Its End to the Base Slice</source>
        <translation>将其结束时间对齐到基准切片</translation>
    </message>
    <message>
        <source>By Rank</source>
        <translation>按 Rank</translation>
    </message>
    <message>
        <source>By Lane</source>
        <translation>按泳道</translation>
    </message>
    <message>
        <source>Hide Python Stacks</source>
        <translation>隐藏 Python 调用栈</translation>
    </message>
    <message>
        <source>Pack Streams</source>
        <translation>紧凑排列 Stream</translation>
    </message>
    <message>
        <source>Fold All</source>
        <translation>全部折叠</translation>
    </message>
    <message>
        <source>Unfold All</source>
        <translation>全部展开</translation>
    </message>
    <message>
        <source>Filter Lanes…</source>
        <translation>筛选泳道…</translation>
    </message>
    <message>
        <source>Show All Lanes</source>
        <translation>显示所有泳道</translation>
    </message>
    <message>
        <source>Unpin All</source>
        <translation>全部取消置顶</translation>
    </message>
    <message>
        <source>Reset Lanes</source>
        <translation>重置泳道</translation>
    </message>
    <message>
        <source>Select a slice on another rank than the base slice&apos;s.</source>
        <translation>请选择与基准切片不在同一 Rank 的切片。</translation>
    </message>
    <message>
        <source>Align to Base Slice</source>
        <translation>对齐到基准切片</translation>
    </message>
    <message>
        <source>Filter Lanes</source>
        <translation>筛选泳道</translation>
    </message>
    <message>
        <source>Show the lanes whose process/thread matches this regular expression:</source>
        <translation>显示进程/线程与此正则表达式匹配的泳道：</translation>
    </message>
    <message>
        <source>Without a category</source>
        <translation>无类别</translation>
    </message>
    <message>
        <source>Show Flows</source>
        <translation>显示连线</translation>
    </message>
    <message>
        <source>No flows were recorded</source>
        <translation>未记录连线</translation>
    </message>
    <message>
        <source>Step %1</source>
        <translation>迭代 %1</translation>
    </message>
    <message>
        <source>Steps %1 to %2</source>
        <translation>迭代 %1 至 %2</translation>
    </message>
    <message>
        <source>No markers yet</source>
        <translation>暂无标记</translation>
    </message>
    <message>
        <source>No steps were recorded. Right-click a host range to take it as the step</source>
        <translation>未记录到迭代。右键单击 Host 区间可将其作为迭代</translation>
    </message>
    <message>
        <source>Critical Path</source>
        <translation>关键路径</translation>
    </message>
    <message>
        <source>Why Did This Start So Late?</source>
        <translation>它为何这么晚才开始？</translation>
    </message>
    <message>
        <source>Next Piece of the Path</source>
        <translation>路径的下一片段</translation>
    </message>
    <message>
        <source>Previous Piece of the Path</source>
        <translation>路径的上一片段</translation>
    </message>
    <message>
        <source>Next Leg of the Path</source>
        <translation>路径的下一路段</translation>
    </message>
    <message>
        <source>Previous Leg of the Path</source>
        <translation>路径的上一路段</translation>
    </message>
    <message>
        <source>From Send to Receive</source>
        <translation>从发送到接收</translation>
    </message>
    <message>
        <source>Slice Above</source>
        <translation>上方的切片</translation>
    </message>
    <message>
        <source>Slice Below</source>
        <translation>下方的切片</translation>
    </message>
    <message>
        <source>One Row a Rank</source>
        <translation>每个 Rank 一行</translation>
    </message>
    <message>
        <source>Show the Profiler&apos;s Own Lanes</source>
        <translation>显示采集工具自身的泳道</translation>
    </message>
    <message>
        <source>Fold or Unfold Around the Selection</source>
        <translation>折叠或展开所选内容所在的组</translation>
    </message>
</context>
<context>
    <name>rankline::TimelineCanvas</name>
    <message>
        <source>The ranks appear here as they are read.</source>
        <translation>各 Rank 读取后将显示在此处。</translation>
    </message>
    <message>
        <source>No rank is shown. Choose some in the list of ranks.</source>
        <translation>未显示任何 Rank。请在 Rank 列表中选择。</translation>
    </message>
    <message>
        <source>Every lane is hidden.</source>
        <translation>所有泳道均已隐藏。</translation>
    </message>
</context>
<context>
    <name>rankline::TimelineMenu</name>
    <message>
        <source>Edit Marker…</source>
        <translation>编辑标记…</translation>
    </message>
    <message>
        <source>Delete Marker</source>
        <translation>删除标记</translation>
    </message>
    <message>
        <source>Add Marker Here</source>
        <translation>在此处添加标记</translation>
    </message>
    <message>
        <source>Colour of &quot;%1&quot;</source>
        <translation>“%1”的颜色</translation>
    </message>
    <message>
        <source>Colour of Category &quot;%1&quot;</source>
        <translation>类别“%1”的颜色</translation>
    </message>
    <message>
        <source>Red</source>
        <translation>红色</translation>
    </message>
    <message>
        <source>Orange</source>
        <translation>橙色</translation>
    </message>
    <message>
        <source>Yellow</source>
        <translation>黄色</translation>
    </message>
    <message>
        <source>Green</source>
        <translation>绿色</translation>
    </message>
    <message>
        <source>Blue</source>
        <translation>蓝色</translation>
    </message>
    <message>
        <source>Purple</source>
        <translation>紫色</translation>
    </message>
    <message>
        <source>Pink</source>
        <translation>粉色</translation>
    </message>
    <message>
        <source>Grey</source>
        <translation>灰色</translation>
    </message>
    <message>
        <source>Other…</source>
        <translation>其他…</translation>
    </message>
    <message>
        <source>Default</source>
        <translation>默认</translation>
    </message>
    <message>
        <source>All Rules…</source>
        <translation>所有规则…</translation>
    </message>
    <message>
        <source>Set Offset…</source>
        <translation>设置偏移量…</translation>
    </message>
    <message>
        <source>Hide This Rank</source>
        <translation>隐藏此 Rank</translation>
    </message>
    <message>
        <source>Show Only This Rank</source>
        <translation>仅显示此 Rank</translation>
    </message>
    <message>
        <source>Show All Ranks</source>
        <translation>显示所有 Rank</translation>
    </message>
    <message>
        <source>Set Offset</source>
        <translation>设置偏移量</translation>
    </message>
    <message>
        <source>Time to add to the clock of rank %1, such as -1.5 ms:</source>
        <translation>加到 Rank %1 时钟上的时间，例如 -1.5 ms：</translation>
    </message>
    <message>
        <source>Show in Event List</source>
        <translation>在事件列表中显示</translation>
    </message>
    <message>
        <source>Unpin</source>
        <translation>取消置顶</translation>
    </message>
    <message>
        <source>Pin This Lane</source>
        <translation>置顶此泳道</translation>
    </message>
    <message>
        <source>Pin This Lane of All Ranks</source>
        <translation>置顶所有 Rank 的此泳道</translation>
    </message>
    <message>
        <source>Show This Thread&apos;s Python Stack</source>
        <translation>显示此线程的 Python 调用栈</translation>
    </message>
    <message>
        <source>Hide This Thread&apos;s Python Stack</source>
        <translation>隐藏此线程的 Python 调用栈</translation>
    </message>
    <message>
        <source>Hide %1</source>
        <translation>隐藏 %1</translation>
    </message>
    <message>
        <source>Hide This Lane</source>
        <translation>隐藏此泳道</translation>
    </message>
    <message>
        <source>Move and Resize</source>
        <translation>移动和调整高度</translation>
    </message>
    <message>
        <source>Move Up</source>
        <translation>上移</translation>
    </message>
    <message>
        <source>Move Down</source>
        <translation>下移</translation>
    </message>
    <message>
        <source>Thin Rows</source>
        <translation>较小行高</translation>
    </message>
    <message>
        <source>Default Rows</source>
        <translation>默认行高</translation>
    </message>
    <message>
        <source>Tall Rows</source>
        <translation>较大行高</translation>
    </message>
    <message>
        <source>Treat &quot;%1&quot; as Computing</source>
        <translation>将“%1”视为计算</translation>
    </message>
    <message>
        <source>Treat &quot;%1&quot; as Communication</source>
        <translation>将“%1”视为通信</translation>
    </message>
    <message>
        <source>Remove the Rule for &quot;%1&quot;</source>
        <translation>移除“%1”的规则</translation>
    </message>
    <message>
        <source>Take Every &quot;%1&quot; as a Step</source>
        <translation>将每个“%1”作为一个迭代</translation>
    </message>
    <message>
        <source>Take &quot;%1&quot; as the Step</source>
        <translation>将“%1”作为迭代</translation>
    </message>
</context>
<context>
    <name>rankline::TimelineOverlay</name>
    <message>
        <source>Rank %1 beside rank %2 · Show all</source>
        <translation>Rank %1 与 Rank %2 对比 · 显示全部</translation>
    </message>
    <message>
        <source>Lanes are hidden · Show all</source>
        <translation>部分泳道已隐藏 · 显示全部</translation>
    </message>
    <message>
        <source>Some of the flows. Zoom in to see all.</source>
        <translation>仅显示部分连线。放大可查看全部。</translation>
    </message>
    <message>
        <source>All %1</source>
        <translation>全部 %1</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1/%2</translation>
    </message>
    <message>
        <source>Following the path… · Cancel</source>
        <translation>正在追踪路径… · 取消</translation>
    </message>
    <message>
        <source>Only the path&apos;s ranks · Close</source>
        <translation>仅显示路径上的 Rank · 关闭</translation>
    </message>
    <message>
        <source>Why it started so late · Close</source>
        <translation>开始较晚的原因 · 关闭</translation>
    </message>
    <message>
        <source>Critical path · Close</source>
        <translation>关键路径 · 关闭</translation>
    </message>
    <message>
        <source>%1 in %2 pieces</source>
        <translation>%1，共 %2 个片段</translation>
    </message>
    <message>
        <source>One row a rank · Show lanes</source>
        <translation>每个 Rank 一行 · 显示泳道</translation>
    </message>
    <message>
        <source>%1 ranks · One row a rank</source>
        <translation>%1 个 Rank · 每个 Rank 一行</translation>
    </message>
</context>
<context>
    <name>rankline::TimelineRevealer</name>
    <message>
        <source>Show Lane</source>
        <translation>显示泳道</translation>
    </message>
</context>
<context>
    <name>rankline::TimelineView</name>
    <message>
        <source>By Rank</source>
        <translation>按 Rank</translation>
    </message>
</context>
<context>
    <name>rankline::TimelineWidget</name>
    <message>
        <source>Timeline</source>
        <translation>时间线</translation>
    </message>
    <message>
        <source>Ctrl+wheel, pinch</source>
        <translation>Ctrl+滚轮、双指捏合</translation>
    </message>
    <message>
        <source>Zoom at the pointer</source>
        <translation>以指针为中心缩放</translation>
    </message>
    <message>
        <source>Wheel, Up, Down</source>
        <translation>滚轮、Up、Down</translation>
    </message>
    <message>
        <source>Scroll the lanes</source>
        <translation>滚动泳道</translation>
    </message>
    <message>
        <source>Shift+wheel, Left, Right</source>
        <translation>Shift+滚轮、Left、Right</translation>
    </message>
    <message>
        <source>Pan</source>
        <translation>平移</translation>
    </message>
    <message>
        <source>Ctrl+drag, Shift+drag, middle button</source>
        <translation>Ctrl+拖动、Shift+拖动、鼠标中键</translation>
    </message>
    <message>
        <source>Pan and scroll</source>
        <translation>平移和滚动</translation>
    </message>
    <message>
        <source>Drag</source>
        <translation>拖动</translation>
    </message>
    <message>
        <source>Select and measure; snaps to slices</source>
        <translation>选择并测量；自动吸附到切片</translation>
    </message>
    <message>
        <source>Drag on the ruler</source>
        <translation>在标尺上拖动</translation>
    </message>
    <message>
        <source>Select that time in all lanes</source>
        <translation>在所有泳道中选择该时间段</translation>
    </message>
    <message>
        <source>Alt+drag</source>
        <translation>Alt+拖动</translation>
    </message>
    <message>
        <source>Zoom into a range</source>
        <translation>放大到某个范围</translation>
    </message>
    <message>
        <source>Double-click</source>
        <translation>双击</translation>
    </message>
    <message>
        <source>Zoom to a slice, or edit a marker</source>
        <translation>缩放到切片，或编辑标记</translation>
    </message>
    <message>
        <source>Click a label</source>
        <translation>单击标签</translation>
    </message>
    <message>
        <source>Fold or unfold</source>
        <translation>折叠或展开</translation>
    </message>
    <message>
        <source>Drag a label or its lower edge</source>
        <translation>拖动标签或其下边缘</translation>
    </message>
    <message>
        <source>Move or resize the lane</source>
        <translation>移动泳道或调整其高度</translation>
    </message>
</context>
<context>
    <name>rankline::TopicTable</name>
    <message>
        <source>Summing up…</source>
        <translation>正在汇总…</translation>
    </message>
    <message>
        <source>The chosen ranks and time hold none of this.</source>
        <translation>所选 Rank 和时间内没有此类内容。</translation>
    </message>
    <message>
        <source>Group %1 by</source>
        <translation>%1的分组方式</translation>
    </message>
    <message>
        <source>Group by</source>
        <translation>分组方式</translation>
    </message>
    <message>
        <source>By: %1</source>
        <translation>分组：%1</translation>
    </message>
</context>
<context>
    <name>rankline::VerdictBar</name>
    <message>
        <source>Show Me</source>
        <translation>查看</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>Go to the evidence in the timeline</source>
        <translation>转到时间线中的证据</translation>
    </message>
    <message>
        <source>Open the Overview</source>
        <translation>打开概览</translation>
    </message>
</context>
<context>
    <name>rankline::WaitChart</name>
    <message>
        <source>Wait chart</source>
        <translation>等待图</translation>
    </message>
    <message>
        <source>Transfer</source>
        <translation>传输</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>等待</translation>
    </message>
    <message>
        <source>Select a collective to see how long each rank waited in it.</source>
        <translation>选择一个集合通信，查看各 Rank 在其中等待了多久。</translation>
    </message>
    <message>
        <source>Matching the collectives…</source>
        <translation>正在匹配集合通信…</translation>
    </message>
    <message>
        <source>No other rank recorded this collective, so its wait cannot be known.</source>
        <translation>其他 Rank 均未记录此集合通信，因此无法得知其等待时间。</translation>
    </message>
    <message>
        <source>Rank %1 arrived last</source>
        <translation>Rank %1 最后到达</translation>
    </message>
    <message>
        <source>Rank</source>
        <translation>Rank</translation>
    </message>
    <message>
        <source>Rank %1, which is not loaded, arrived last</source>
        <translation>未加载的 Rank %1 最后到达</translation>
    </message>
</context>
<context>
    <name>rankline::WaitsPanel</name>
    <message>
        <source>Delays and waits</source>
        <translation>延迟和等待</translation>
    </message>
    <message>
        <source>Causes</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>Show in Timeline</source>
        <translation>在时间线中显示</translation>
    </message>
    <message>
        <source>Rank %1 does not stand out as keeping the others waiting.</source>
        <translation>Rank %1 没有明显让其他 Rank 等待。</translation>
    </message>
    <message>
        <source>What took longer on rank %1 than on a typical rank</source>
        <translation>Rank %1 上比典型 Rank 耗时更长的部分</translation>
    </message>
</context>
<context>
    <name>rankline::WaterfallChart</name>
    <message>
        <source>Waterfall</source>
        <translation>瀑布图</translation>
    </message>
    <message>
        <source>&amp;Copy Chart</source>
        <translation>复制图表(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Save Chart…</source>
        <translation>保存图表(&amp;S)…</translation>
    </message>
    <message>
        <source>Save Waterfall</source>
        <translation>保存瀑布图</translation>
    </message>
</context>
<context>
    <name>rankline::WhatIfMenu</name>
    <message>
        <source>What If…</source>
        <translation>假设…</translation>
    </message>
    <message>
        <source>Rank %1 Like Its Peers</source>
        <translation>Rank %1 与同类 Rank 一致</translation>
    </message>
    <message>
        <source>All Transfers %1</source>
        <translation>所有传输%1</translation>
    </message>
    <message>
        <source>Twice as Fast</source>
        <translation>速度加倍</translation>
    </message>
    <message>
        <source>Faster by a Factor</source>
        <translation>按倍数加速</translation>
    </message>
    <message>
        <source>Removed</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>Its Transfers %1</source>
        <translation>其传输%1</translation>
    </message>
    <message>
        <source>Removed on All Ranks</source>
        <translation>在所有 Rank 上移除</translation>
    </message>
    <message>
        <source>%1 on This Rank</source>
        <translation>在此 Rank 上%1</translation>
    </message>
    <message>
        <source>%1 on All Ranks</source>
        <translation>在所有 Rank 上%1</translation>
    </message>
    <message>
        <source>All Ranks Balanced</source>
        <translation>均衡所有 Rank</translation>
    </message>
</context>
<context>
    <name>rankline::WhatIfPanel</name>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>Remove All</source>
        <translation>全部移除</translation>
    </message>
    <message>
        <source>Show the predicted timeline</source>
        <translation>显示预测的时间线</translation>
    </message>
    <message>
        <source>Predicted steps</source>
        <translation>预测的迭代</translation>
    </message>
    <message>
        <source>Changes</source>
        <translation>更改</translation>
    </message>
    <message>
        <source>Prediction</source>
        <translation>预测</translation>
    </message>
    <message>
        <source>Caveats</source>
        <translation>注意事项</translation>
    </message>
    <message>
        <source>Right-click a slice, a collective or a rank in the timeline, and choose What If.</source>
        <translation>请在时间线中右键单击切片、集合通信或 Rank，然后选择“假设”。</translation>
    </message>
    <message>
        <source>Predicting…</source>
        <translation>正在预测…</translation>
    </message>
    <message>
        <source>There is no prediction.</source>
        <translation>没有预测结果。</translation>
    </message>
    <message>
        <source>Balance Ranks</source>
        <translation>均衡各 Rank</translation>
    </message>
    <message>
        <source>Make slow ranks like their peers, and share uneven work out evenly.</source>
        <translation>让慢的 Rank 与同类 Rank 一样快，并把不均衡的工作量平均分配。</translation>
    </message>
    <message>
        <source>This prediction replays the recording. It does not account for resource contention or changes in clock speed.</source>
        <translation>此预测是对采集数据的重放，未考虑资源争用或运行频率的变化。</translation>
    </message>
    <message>
        <source>No what-if change has been added yet.</source>
        <translation>尚未添加任何假设的更改。</translation>
    </message>
</context>
<context>
    <name>rankline::WindowMenus</name>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Open Folder…</source>
        <translation>打开文件夹(&amp;O)…</translation>
    </message>
    <message>
        <source>Open &amp;Files…</source>
        <translation>打开文件(&amp;F)…</translation>
    </message>
    <message>
        <source>Open &amp;Recent</source>
        <translation>最近打开(&amp;R)</translation>
    </message>
    <message>
        <source>Re&amp;load</source>
        <translation>重新加载(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Export Figure…</source>
        <translation>导出图片(&amp;E)…</translation>
    </message>
    <message>
        <source>Export &amp;HTML Report…</source>
        <translation>导出 HTML 报告(&amp;H)…</translation>
    </message>
    <message>
        <source>Export &amp;Merged Trace…</source>
        <translation>导出合并的 Trace(&amp;M)…</translation>
    </message>
    <message>
        <source>&amp;Workspaces…</source>
        <translation>工作区(&amp;W)…</translation>
    </message>
    <message>
        <source>&amp;New Window</source>
        <translation>新建窗口(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Close Profile</source>
        <translation>关闭性能数据(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>退出(&amp;Q)</translation>
    </message>
    <message>
        <source>Clear List</source>
        <translation>清空列表</translation>
    </message>
    <message>
        <source>&amp;Edit</source>
        <translation>编辑(&amp;E)</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>Redo</source>
        <translation>重做</translation>
    </message>
    <message>
        <source>&amp;Colour Rules…</source>
        <translation>颜色规则(&amp;C)…</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Panels</source>
        <translation>面板(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Theme</source>
        <translation>主题(&amp;T)</translation>
    </message>
    <message>
        <source>Follow the System</source>
        <translation>跟随系统</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>浅色</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>深色</translation>
    </message>
    <message>
        <source>&amp;Language</source>
        <translation>语言(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Go</source>
        <translation>转到(&amp;G)</translation>
    </message>
    <message>
        <source>&amp;Align</source>
        <translation>对齐(&amp;A)</translation>
    </message>
    <message>
        <source>Align &amp;Automatically</source>
        <translation>自动对齐(&amp;A)</translation>
    </message>
    <message>
        <source>Align on a &amp;Collective…</source>
        <translation>按集合通信对齐(&amp;C)…</translation>
    </message>
    <message>
        <source>&amp;Reset to Recorded Clocks</source>
        <translation>重置为原始时钟(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;Keys and Gestures</source>
        <translation>快捷键和手势(&amp;K)</translation>
    </message>
    <message>
        <source>&amp;About Rankline</source>
        <translation>关于 Rankline(&amp;A)</translation>
    </message>
    <message>
        <source>About Rankline</source>
        <translation>关于 Rankline</translation>
    </message>
    <message>
        <source>&lt;h3&gt;Rankline %1&lt;/h3&gt;&lt;p&gt;A viewer for profiles of distributed training and inference jobs.&lt;/p&gt;&lt;p&gt;Free software under the GNU General Public License, version 3 or later, without any warranty. It uses Qt %2, QCustomPlot, SQLite, simdjson, zstd and ISA-L.&lt;/p&gt;&lt;p&gt;The Chinese translation is model-written.&lt;/p&gt;</source>
        <translation>&lt;h3&gt;Rankline %1&lt;/h3&gt;&lt;p&gt;分布式训练和推理作业的性能数据查看器。&lt;/p&gt;&lt;p&gt;本软件是自由软件，依据 GNU 通用公共许可证第 3 版或更高版本发布，不提供任何担保。它使用了 Qt %2、QCustomPlot、SQLite、simdjson、zstd 和 ISA-L。&lt;/p&gt;&lt;p&gt;中文翻译由模型生成。&lt;/p&gt;</translation>
    </message>
    <message>
        <source>&amp;Kernel and Step Rules…</source>
        <translation>Kernel 和迭代规则(&amp;K)…</translation>
    </message>
    <message>
        <source>Com&amp;pare with…</source>
        <translation>对比(&amp;P)…</translation>
    </message>
    <message>
        <source>Pa&amp;ges</source>
        <translation>页面(&amp;G)</translation>
    </message>
    <message>
        <source>Open a &amp;Sample</source>
        <translation>打开示例(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Command Palette…</source>
        <translation>命令面板(&amp;C)…</translation>
    </message>
    <message>
        <source>Next Part of the Window</source>
        <translation>窗口的下一部分</translation>
    </message>
    <message>
        <source>Previous Part of the Window</source>
        <translation>窗口的上一部分</translation>
    </message>
    <message>
        <source>Rank &amp;By</source>
        <translation>Rank 划分(&amp;B)</translation>
    </message>
    <message>
        <source>Open Remo&amp;te…</source>
        <translation>打开远程数据(&amp;T)…</translation>
    </message>
    <message>
        <source>Export &amp;Interactive Timeline…</source>
        <translation>导出交互式时间线(&amp;I)…</translation>
    </message>
</context>
<context>
    <name>rankline::WindowToolBar</name>
    <message>
        <source>Toolbar</source>
        <translation>工具栏</translation>
    </message>
    <message>
        <source>Capture</source>
        <translation>采集</translation>
    </message>
    <message>
        <source>This profile holds several recordings of the job</source>
        <translation>此性能数据包含该作业的多次采集</translation>
    </message>
    <message>
        <source>Lane filter</source>
        <translation>泳道筛选</translation>
    </message>
    <message>
        <source>Filter lanes</source>
        <translation>筛选泳道</translation>
    </message>
    <message>
        <source>Shows the lanes whose process or thread matches this regular expression</source>
        <translation>显示进程或线程与此正则表达式匹配的泳道</translation>
    </message>
    <message>
        <source>By rank</source>
        <translation>按 Rank</translation>
    </message>
    <message>
        <source>By lane</source>
        <translation>按泳道</translation>
    </message>
    <message>
        <source>Hide stacks</source>
        <translation>隐藏调用栈</translation>
    </message>
    <message>
        <source>Align</source>
        <translation>对齐</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>迭代</translation>
    </message>
    <message>
        <source>Filter Lanes</source>
        <translation>筛选泳道</translation>
    </message>
    <message>
        <source>Path</source>
        <translation>路径</translation>
    </message>
</context>
<context>
    <name>rankline::WorkspacesDialog</name>
    <message>
        <source>Workspaces</source>
        <translation>工作区</translation>
    </message>
    <message>
        <source>A workspace holds the imported ranks of a profile, and your alignment, colours and markers. Removing it leaves the profile untouched.</source>
        <translation>工作区保存从性能数据导入的各 Rank，以及您的对齐、颜色和标记。移除工作区不会影响性能数据。</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>Remove…</source>
        <translation>移除…</translation>
    </message>
    <message>
        <source>Reading the list…</source>
        <translation>正在读取列表…</translation>
    </message>
    <message>
        <source>There are no workspaces. Opening a profile makes one.</source>
        <translation>没有工作区。打开性能数据时会自动创建。</translation>
    </message>
    <message>
        <source>Profile</source>
        <translation>性能数据</translation>
    </message>
    <message>
        <source>Size (MB)</source>
        <translation>大小（MB）</translation>
    </message>
    <message>
        <source>Changed</source>
        <translation>修改时间</translation>
    </message>
    <message>
        <source>%1 in all</source>
        <translation>共 %1</translation>
    </message>
    <message>
        <source>Remove Workspace</source>
        <translation>移除工作区</translation>
    </message>
    <message>
        <source>Remove the workspace of %1, with its alignment, colours and markers?</source>
        <translation>要移除 %1 的工作区及其对齐、颜色和标记吗？</translation>
    </message>
    <message>
        <source>Prune…</source>
        <translation>清理…</translation>
    </message>
    <message>
        <source>Prune Workspace</source>
        <translation>清理工作区</translation>
    </message>
    <message>
        <source>Further sources: %1.</source>
        <translation>其余数据源：%1 个。</translation>
    </message>
</context>
</TS>
