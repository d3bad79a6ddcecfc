<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name>Text</name>
    <message>
        <source>a block fails its checksum</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>rankline::AlignmentPanel</name>
    <message>
        <source>Alignment</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Reset</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Align Automatically</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Choose Anchor…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Go back to the recorded clocks</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>such as -1.5 ms</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Type an offset with its unit, and press Enter</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open a profile to align its ranks.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>They disagree, so waits are measured on an automatic alignment.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>They agree within what can be measured.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Offset of a rank</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Offset of rank %1</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>rankline::AnchorDialog</name>
    <message>
        <source>Communication ops</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Align on a Collective</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Reference rank</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rank %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Edge</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Align the ends</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Align the starts</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This rank stays put, and the others move to it. The members of a collective start at different times but end together, so ends are the safer choice.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Align</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This rank recorded no communication ops. Right-click any slice in the timeline to align on it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Name</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Step</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Group</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ranks</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>How many ranks recorded this op</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Start</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Duration</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>rankline::ArgumentTree</name>
    <message>
        <source>Arguments</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Argument</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Value</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Copy Value</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Copy All as JSON</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Copy the value to get the rest</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>rankline::Banner</name>
    <message>
        <source>Close</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>rankline::BreakdownPanel</name>
    <message>
        <source>Breakdown</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Breakdown chart</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Computing</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Not Overlapped</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Free</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>By rank</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>By rank and step</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rows of the breakdown</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open a profile to see how its ranks spent their time.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No steps were recorded.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No computing or communication was recorded.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Step %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Whole capture</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rank</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>rankline::Chart</name>
    <message>
        <source>&amp;Copy Chart</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Save Chart…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Reset Zoom</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Save Chart</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>PNG image (*.png);;SVG image (*.svg);;PDF document (*.pdf)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 must end in .png, .svg or .pdf.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 cannot be written: %2.</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>rankline::CollectivesPanel</name>
    <message>
        <source>Collectives</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Start</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>When the first member arrived</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Step</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Kind</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Group</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ranks</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>How many ranks recorded it</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Elements</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Longest wait</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Transfer</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>From the last arrival to the end, on the median rank</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Last rank</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The rank that arrived last</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Late by</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>How long after all the others it arrived</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Matched ops: %1. Groups: %2.</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>rankline::ColorButton</name>
    <message>
        <source>Colour</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>rankline::ColorRulesDialog</name>
    <message>
        <source>Colour Rules</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Colour rules</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Pattern</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Matches</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Colour</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Add</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Remove</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Move &amp;Up</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Move &amp;Down</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Re&amp;set</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The first rule that matches colours a slice. In a pattern, * stands for any text and ? for one character. Slices that no rule matches keep their default colour.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Edit Colour Rules</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Name</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Category</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>rankline::DataTable</name>
    <message>
        <source>Filter rows</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Copy</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Copy the selected rows, or else all</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Save as CSV…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>CSV…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No rows</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Save as CSV</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>CSV files (*.csv)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 cannot be written: %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No row passes the filter.</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>rankline::DetailsPanel</name>
    <message>
        <source>Slice</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Flow and call stack</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Same op on other ranks</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Click a slice to see its arguments, its flow and the same op on the other ranks.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No other rank recorded this collective.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Matching the collectives…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Looking on the other ranks…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No other rank has this op.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rank</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Same op</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The duration of the same name and occurrence in the same lane</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Difference</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>rankline::DiagnosticsPanel</name>
    <message>
        <source>Diagnostics</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Explanation</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Nothing was repaired or set aside, and nothing is inconsistent.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Severity</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rank</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Code</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>File</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Message</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Errors and warnings: %1 · Notes: %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1, first at byte %2</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>rankline::Document</name>
    <message>
        <source>Choose Ranks</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Align Automatically</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>These ranks could not be aligned and stay put: %1. Rank %2: %3.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Align on Anchor</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Reset Alignment</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Set Offset</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>rankline::EventsPanel</name>
    <message>
        <source>Events</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Visible range only</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rank</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Lane</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rank %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>There are no lanes to list.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Reading the lane…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Time</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Value</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Value (%1)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The first %1 of %2 events. Zoom in and list the visible range.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Events: %1</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>rankline::ExportDialog</name>
    <message>
        <source>Fold lanes as in the window</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Hide Python stacks</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Export Figure</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Preview</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Command that gives this figure</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Copy Co&amp;mmand</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Copy &amp;Image</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Save…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The same figure from a terminal:</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>All, or such as 0,2-5</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>All, or a regular expression</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>By rank</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>By lane</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Light</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Dark</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Title</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tim&amp;e</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Ranks</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Lanes</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Arrange</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>T&amp;heme</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Format</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Width</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>S&amp;cale</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The view</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Everything</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The selection</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Step %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 × %2 pixels. The preview shows the first lanes only.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 × %2 pixels</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Save Figure</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Saving…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Saved the figure as %1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The figure is on the clipboard.</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>rankline::FileExports</name>
    <message>
        <source>Export HTML Report</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Web pages (*.html)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The ranks are still being imported or analysed. Try again when that is done.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Export Merged Trace</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Chrome traces (*.json *.json.gz *.json.zst)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The name of a merged trace must end in .json, .json.gz or .json.zst.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Saved %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Writing the file…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>rankline::HistogramChart</name>
    <message>
        <source>Duration histogram</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Slices</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 (log scale)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Slices from %1 to %2: %3</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>rankline::HitTable</name>
    <message>
        <source>Name</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Start</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Duration</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Self</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rank</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Lane</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>rankline::ImportProgressBar</name>
    <message>
        <source>Import progress</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Importing: %1 of %2 done</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Looking for traces…</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>rankline::KeysDialog</name>
    <message>
        <source>Keys and Gestures</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>In the timeline</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>rankline::LatenessMap</name>
    <message>
        <source>Lateness map</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rank</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Late by</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Step</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Collective</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>rankline::LatenessPanel</name>
    <message>
        <source>By collective</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>By step</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Columns of the lateness map</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>How long after its peers each rank arrived. Click a cell to go there; scroll to zoom.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Measuring the arrivals…</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>rankline::MainWindow</name>
    <message>
        <source>Open a Profile Folder</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open Trace Files</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Traces (*.json *.gz *.zst *.db);;All files (*)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The profile holds no events.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Try Again</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The import was cancelled, so ranks may be missing.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Resume</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>rankline::MarkersPanel</name>
    <message>
        <source>Markers</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Edit…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Delete</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Press M to mark the selection, or K to put a marker at the pointer.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Name</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Start</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Length</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Colour</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>rankline::PanelTabs</name>
    <message>
        <source>Panels</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Details</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Statistics</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Search</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Events</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Stragglers</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Lateness</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Collectives</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Breakdown</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Alignment</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Markers</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>SQL</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Diagnostics</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Errors and warnings</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Notes</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>rankline::ProfilePage</name>
    <message>
        <source>Alignment banner</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Notice</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Warning</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rank List</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Bottom Panel</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The ranks&apos; clocks were up to %1 apart, and have been aligned.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>These ranks could not be placed: %1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Undo</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Files that could not be read: %1. The other ranks are shown.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Show Why</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>rankline::RankList</name>
    <message>
        <source>Show Ranks</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ranks to show</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>All, or 0,2-5</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Show the ranks of a host or group</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ranks</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rank</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Host</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Offset</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Added to the recorded times. Double-click one to type it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Missing: %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>All</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Of a Host</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Of a Communication Group</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Show Only This Rank</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Show All Ranks</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Type Offset</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>rankline::SearchBox</name>
    <message>
        <source>Match Case</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Whole Word</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Regular Expression</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Search</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Search slices</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Search status</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Find</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Find &amp;Next</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Find &amp;Previous</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>rankline::SearchPanel</name>
    <message>
        <source>Search results</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Failed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Searching…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Type in the search box above to find slices by name on all ranks.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Invalid</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Counting…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No slice is named like &quot;%1&quot;.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Hits: %1. The first %2 are listed; Next and Previous reach them all.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Hits: %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 found</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>rankline::SqlPanel</name>
    <message>
        <source>Run</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Query result</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>SQL query</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ctrl+Enter</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Examples</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Stop</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The tables are slices, lanes, instants, counters, flows and collectives.
Select rank and id, and a click on a row goes to its slice.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Running…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The first %1 rows. The command &quot;rankline query&quot; gives them all.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rows: %1</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>rankline::StackedBars</name>
    <message>
        <source>%1: %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>In all: %1</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>rankline::StartPage</name>
    <message>
        <source>Recent profiles</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Why there is no timeline</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open Folder…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open Files…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open the Sample</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Drop a profile folder or trace files here</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ascend folders and databases, PyTorch traces, or any Chrome trace; plain, .gz or .zst</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Put all ranks on one clock, and see who kept the others waiting.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Opening the profile</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>There is no timeline to show</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>rankline::StatisticsPanel</name>
    <message>
        <source>Statistics</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Totals</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Length: from the start of the range to its end.
Covered: the time in which at least one slice runs.
Sum: the durations of all slices added up.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Drag over lanes in the timeline to measure the slices there.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Measuring… Press Esc in the timeline to stop.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>There are no slices in the selected area.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Name</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A click on a row goes to its longest slice</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Count</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Total</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Self</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Without the time of the slices inside</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Mean</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Min</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Max</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rank %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The total on this rank</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Slices: %1, of which %2 cross an edge and count with their part inside</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Slices: %1</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>rankline::Text</name>
    <message>
        <source>--reset and --anchor exclude each other.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Go back to the recorded clocks.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Put the ranks on one clock, automatically or on an anchor, and save that</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Align on this op of the reference rank: its name, or a part of it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Which op of that name, counting from 1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Bring the anchor&apos;s ends together (the default) or its starts.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The rank whose clock stays; by default the lowest.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Name the op to align on with --anchor NAME.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Not aligned: rank %1. %2.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>--%1 takes a whole number of at least %2, not &quot;%3&quot;.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>--%1 takes a whole number from %2 to %3, not &quot;%4&quot;.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>--%1 takes one of %2, not &quot;%3&quot;.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Importing: %1% of %2, %3 of %4 ranks done</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Further warnings: %1. &quot;rankline info&quot; lists them all.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No rank of the first capture could be read. Choose another with --capture.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Keep the workspace in this folder.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Which recording to use, where ranks were recorded several times. Counts from 0.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Show this help.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Usage: %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Import on this many threads. The default is one for each core.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Print the result as JSON.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Name a profile folder, trace files or a workspace.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Opens the window. A PATH is a profile folder, a trace file or a workspace.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Commands, which need no display and have a --help of their own:</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Show the version.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 is neither a command nor a path that exists.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>There is no display for the window. The commands work without one: try &quot;rankline export PATH -o figure.png&quot;.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The output cannot be written.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>See &quot;%1&quot;.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>--color needs a pattern and a colour, as in &apos;Free=#dddddd&apos;, not &quot;%1&quot;</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Give either --step, or --from and --to</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>--to must be later than --from</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>--scale needs a number from 0.1 to 50</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Give -o a file that ends in .png, .svg, .pdf, .json, .json.gz or .json.zst</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Give either --anchor or --align</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Wrote %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The file to write: .png, .svg, .pdf, .json, .json.gz or .json.zst.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Align automatically, or keep the recorded clocks, in place of the saved alignment.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The ranks to show, such as 0,2-5.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Only lanes in whose &quot;process/thread&quot; this is found.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Only this step.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Begin at this time on the ruler, such as 1.5ms.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>End at this time on the ruler.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Keep each rank&apos;s lanes together, or each lane&apos;s ranks.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Leave out the Python stacks.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Fold, hide and order the lanes as the window does.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Colour the slices whose name matches. May be repeated.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The width of the figure (default 1600).</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Enlarge a PNG by this factor, for print or sharp screens.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The colours of the figure (default light).</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The title (default: the profile&apos;s name). May be empty.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Save the timeline as a figure, or all ranks as one aligned trace.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>--shard takes I/N with I from 0 to N - 1, such as 0/8.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ranks: %1. Slices: %2. Workspace: %3</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Import a profile into its workspace, and check what is stored there.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Import only every Nth rank, from rank I on. Shards may run at the same time.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Workspace: %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Captures: %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rank</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Host</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Slices</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Collectives</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Length</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Source</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>List the ranks, and what was repaired or is missing.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Give the statement with --sql.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Choose either --csv or --json.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Run read-only SQL.
The tables are lanes, slices, instants, counters, flows and collectives.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The statement.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Print the result as CSV.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The report is a web page, so its name must end in .html.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Say which rank kept the others waiting and why, and how each spent its time</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Write the report as one self-contained web page.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Break each rank&apos;s time down by step.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This command takes no path. To remove a workspace, give its folder with --remove.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Removed %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Size</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Changed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Workspace</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Profile</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>There are no workspaces in the data folder.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>List the workspaces with their sizes, or remove one.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Remove this workspace, and nothing else. May be repeated.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The sample cannot be copied to %1: %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 and %2 more</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Recorded clock</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Reference</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Fitted to matched ops</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>On the anchor</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Follows through shared groups</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Set by hand</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>There is no other rank to compare it with</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It recorded no collectives</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>None of its collectives has a counterpart</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No shared group leads to the reference rank</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It did not record the anchor op</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 (occurrence %2)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Aligned on the end of %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Aligned on the start of %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Aligned automatically to rank %1 on the ends of matched collectives</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Aligned by hand</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Clocks as recorded</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rank %1 has no occurrence %2 of &quot;%3&quot;; the last is number %4.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Its first collective is &quot;%1&quot;.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rank %1 has no op whose name contains &quot;%2&quot;.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Only a slice can be an anchor.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>unnamed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>group %1, %2 apart</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 against rank %2 in group %3</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>the first is %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>the first is %1 with Seq %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>idle time</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>step %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rank %1, %2: %3 late</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rank %1, %2: on time</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Host range</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Host op</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Python frame</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Kernel</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Idle</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rank %1 delayed the others by %2 over %3 steps</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rank %1 delayed the others by %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1, mostly in %2.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1, partly in %2.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>There is only one rank, so who waited for whom cannot be known.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No collectives were recorded, so the clocks cannot be compared and who waited for whom cannot be known.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No collective was recorded on more than one rank, so who waited for whom cannot be known.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No rank stands out as keeping the others waiting.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 Another %2 ranks were late too.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 Rank %2 was late too.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 Ranks %2 were late too.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Offset</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>What is added to the rank&apos;s recorded times</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Drift (ppm)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Microseconds added per second; 0 unless the data clearly shows a drift</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Matches</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ops that it shares with other aligned ranks</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Remaining error</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The median distance between its ends of these ops and those of the other ranks</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Status</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Not aligned. %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Delay caused</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Its own extra time, as far as that kept others waiting. A delay passed on does not count.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Time in collectives before the last member arrived</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Transfer</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The rest of its time in collectives</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Straggler</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cause</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Kind</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Extra time</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>More than a typical rank spent on it, estimated from the worst arrivals</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Share</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Of the delay. Causes can contain each other, so shares need not add up.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Computing</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Communication</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Whether or not computing overlaps it</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Not Overlapped</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Communication that no computing hides</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Free</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Neither computing nor communication</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Step</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This source cannot be read: {detail}. It was left out.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The file is empty and was left out. Its job probably ended before the profiler wrote it; see that rank&apos;s log.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This file holds no trace events and was skipped. Files like it: {count}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This is the trace of a serving front end, not of a rank, and was skipped. Open the file by itself to see it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The folder holds raw profiler data that was never parsed, so it has no timeline. Parse it on a machine with CANN, then open it again: {detail}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>There is no timeline file, so only the collectives and kernels of the summaries are shown. Add trace_view.json or the profiler&apos;s database to see the host.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This file could not be read in full ({detail}), so facts from it may be missing. Copy it again from the job.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The workspace has no usable file for this source ({detail}), and the source is gone. Import it again where the profile is.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The file is cut short. Every whole event before the cut was kept. The job may have crashed, or the copy is incomplete.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The event list has no closing bracket, which the format allows. If device lanes are missing, the export stopped early; run it again.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The compressed data is cut or damaged. What could be unpacked was read. Copy the file again if you can.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Stray commas: {count}. They were ignored and nothing was lost.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Missing commas: {count}. They were put in and nothing was lost.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Strings with unescaped quotes: {count}. The quotes were kept as text. A newer profiler escapes them.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Strings with unescaped backslashes: {count}. The backslashes were kept as text. A newer profiler escapes them.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Strings with raw line feeds or control bytes: {count}. They were kept and are shown as symbols.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Strings that are not valid UTF-8: {count}. The bad bytes became replacement characters. If the file has another encoding, save it as UTF-8.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Values that are not JSON, such as inf or N/A: {count}. They were kept as text.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Keys without a value: {count}. They were given null and the rest of each event was kept.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Keys with a missing quote: {count}. The quotes were put in and nothing was lost.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Stretches that are no whole event: {count}. Reading resumed at the next whole event. Two processes may have written this file; give each its own.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Text before or after the event list is damaged and was skipped. Check the rank number and the clock, which are recorded there.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>There is more text after the end of the trace, and it was ignored. The file was probably written over a longer one.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Events with a missing or impossible time: {count} ({detail}). They were set aside, so the time range is the real one.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Slices with a negative or missing duration: {count} ({detail}). They are shown at their start with no length.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Slices that begin and never end: {count} ({detail}). They are drawn to the end of the trace, so their real length is unknown.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>End events without a begin: {count}. They were set aside; their slices probably began before the recording.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Events of a kind that has no place on a timeline: {count} (phase {detail}). They were skipped.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Counter values that are no finite number: {count} ({detail}). They were set aside to keep the scale.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Slices that overlap another without nesting in it: {count} ({detail}). Each moved down a row with its recorded times.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Kernels that cover several later ones on their stream: {count} ({detail}). They are shown as recorded, but their end may have been stamped late.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Arrows that end before they start: {count}. They were kept; host and device clocks differ by at least {detail}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The trace holds no slices. Check that the profiler&apos;s schedule reached its active steps.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No device work was recorded (steps: {detail}). If you expected kernels, enable the NPU or CUDA activity and record steps that run the model.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No collectives were recorded (steps: {detail}), so this rank cannot be aligned automatically. Record steps that communicate, such as an optimizer step.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This file names another device than the events do ({detail}). Old releases write 0 or the rank there. Lanes and metrics follow the events.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ops whose duration differs between the timeline and this file by over 1% and 10 µs: {count} ({detail}). Every view uses the timeline.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ranks of the job that are not here: {detail}. The others are shown, but the slow one may be among the missing. Add their files, or see their logs.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This is one rank of a larger job. Open the folder that also holds ranks {detail} to compare them.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This rank&apos;s recording ends well before that of most others ({detail}). It may have crashed or timed out; see its log.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The ranks were recorded {count} times. One capture is shown; choose another in the toolbar or with --capture.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The counter in this rank&apos;s op names is shifted against its peers ({detail}), as unequal warm-up does. Ops were matched by content and timing instead.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Two ways to match this rank&apos;s collectives fit equally well ({detail}), so its clock may be off by that much. Record step markers, or type its offset.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Collectives without a counterpart on another rank: {count} ({detail}). They play no part in alignment or blame. The ranks probably recorded different steps.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>none</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>First at byte %1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a list of ranks such as 0,2-5</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a time such as 1.5ms, 40us or 2s</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No launch: this task was replayed from a graph that was recorded before profiling began. Start the profiler before the graph is captured to see who made it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No launch: this profile holds no host activity. Record it with CPU activity switched on.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No launch: the profiler links no host call to this task. Events and the parts of a collective often have none; select the collective itself.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No launch: no recorded host call shares an id with this slice. It was launched before profiling began, or replayed from a graph recorded earlier.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This is no regular expression: %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 (on the device)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rank %1: %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>compression failed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 cannot be written: %2.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 has no time</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>it is a database without the timeline tables of an Ascend profiler</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>its compressed data is cut or damaged before the first event</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>it holds no trace events, so it is not a Chrome or Kineto trace, or is cut before the first one</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>its JSON is nested more than %1 levels deep</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>it has more than %1 lanes</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>more than %1 slices overlap in one lane</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>it has more than %1 events</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>the value at byte %1 is larger than the limit of %2 MiB</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>it is saved as UTF-16; save it as UTF-8</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>no permission to list the folder</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>it is damaged, so another form of this rank&apos;s timeline is shown</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>the profiler made this folder but wrote no timeline into it</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>it has a write-ahead log, and no temporary copy could be made to read it</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>only a statement that reads, such as select, is allowed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>only one statement is allowed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The query failed: %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>it fails its checksum</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The workspace file %1 cannot be read: %2. Open the profile again.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The workspace file %1 is damaged: %2. Run &quot;rankline import&quot; on the profile to replace it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>its tables contradict each other</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>it was not written by Rankline</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 has workspace format %2, and this Rankline reads formats up to %3. It was left untouched; open it with a newer Rankline.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cannot write to the workspace in %1: %2. Check its free space and permissions, or choose another workspace with -w.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>There is no rank %1. The ranks are %2.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>at step %1, not %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>after %1, not %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The workspace file %1 cannot be read: %2. Move it away to start afresh.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>the folder cannot be created</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No timeline was found in %1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Further findings: %1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Log files found: %1. The job may have ended before the profiler wrote anything; the logs should say why.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Files looked at: %1. Rankline opens Ascend profiler folders, and Kineto and Chrome traces, plain or compressed.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 does not exist.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 is a workspace, which opens only by itself.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The workspace %1 would lie inside the profile, which is never written to. Choose another folder.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The workspace %1 belongs to another profile (%2). Choose another folder, or remove it first.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>it was never imported</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 is damaged: %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>There is no capture %1. The captures are numbered 0 to %2.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 is part of the profile or its workspace and is never overwritten. Choose another name.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 is not a workspace.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 cannot be removed: %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The figure would be %1 by %2 pixels, which is too large for %3. Choose fewer ranks or lanes (--ranks, --lanes, --hide-python, --folded) or a smaller size, or save it as PDF, which is paged.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The PDF could not be made.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 does not end in .png, .svg or .pdf.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cannot write %1: %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The chosen ranks recorded no steps.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>There is no step %1. The steps are %2.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Communication, not overlapped</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 shown, from %2 to %3.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Offsets:</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>not aligned</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>rank %1: %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>There is nothing to draw: no lane of the chosen ranks matches.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>There is nothing to draw at that time. The chosen ranks end at %1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open a profile to see who waited for whom.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Matching the collectives of all ranks…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Note</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Warning</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Error</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>What ended the gap</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>launch</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No device work starts where this gap ends.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>On the host meanwhile, by self time</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No host thread recorded anything. Record Python stacks to see what ran.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Flow</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 (inferred from ids)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It launched more than is listed. Select a slice inside it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Duration</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Self time</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Start</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Lane</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Category</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Group</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Recorded at</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Full name</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Call stack, innermost first</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Nothing encloses this slice, and no flow leads to or from it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Longest slices</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Time by name</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Step durations</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Longest waits in collectives</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Delay from launch to start</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Slices with an argument</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Counter peaks</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Lanes</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Length &lt;b&gt;%1&lt;/b&gt; · Covered &lt;b&gt;%2&lt;/b&gt; · Sum &lt;b&gt;%3&lt;/b&gt;</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The sum is larger than the covered time because slices nest or run in parallel.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No slice runs for %1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rank %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Collectives, in order</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>On time</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 late</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Lateness map</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 in step %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>On its way to this %2, rank %1 took %3 longer than rank %4, a typical one.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The worst instance</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Why</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>What took longer than on a typical rank, before the worst arrivals. Causes can contain each other, so their shares need not add up.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Lateness</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>How long after its peers each rank arrived at each collective.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Delays and waits</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A rank that is late only because it waited elsewhere causes no delay.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>By step</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Where the time went</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Diagnostics</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No warnings or errors.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Notes: %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rankline report · ranks %1 · %2 · matched ops: %3</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Clocks</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Add Marker</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Marker %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Delete Marker</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Marker</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Delete</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Name</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Colour</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Edit Marker</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1, drift %2 ppm</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Other</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Python stack</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Stack of %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 +%2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Always 0 (%1)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 lanes</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Breakdown</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 groups</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Compute</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Main thread</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Anchor: end of %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Anchor: start of %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 to %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Recolour</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>and %1 more</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Folded. Click to see every lane.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Here from %1 to %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Double-click to edit.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>One of %1 slices in %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Zoom in to tell the slices apart.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>At %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1, from %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a regular expression: %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Resize Lane</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Move Lane</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Hide Lane</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Show All Lanes</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>rankline::TimelineActions</name>
    <message>
        <source>Show All Flows</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Go to Step</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Go to Marker</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Zoom In</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Zoom Out</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Pan Left</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Pan Right</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Zoom to Selection</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Previous Zoom</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Next Zoom</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Reset Zoom</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Previous Slice</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Next Slice</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Follow Flow Back</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Follow Flow</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Select All</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Clear Selection</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Mark Selection</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Add Marker</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Delete All Markers</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Align Ranks on Its End</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Align Ranks on Its Start</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Set as Base Slice</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Align Its Start to the Base Slice</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Align Its End to the Base Slice</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>By Rank</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>By Lane</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Hide Python Stacks</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Pack Streams</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Fold All</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Unfold All</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Filter Lanes…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Show All Lanes</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Unpin All</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Reset Lanes</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Select a slice on another rank than the base slice&apos;s.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Align to Base Slice</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Filter Lanes</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Show the lanes whose process/thread matches this regular expression:</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Without a category</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Show Flows</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No flows were recorded</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Step %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Steps %1 to %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No steps were recorded</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No markers yet</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>rankline::TimelineCanvas</name>
    <message>
        <source>The ranks appear here as they are read.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No rank is shown. Choose some in the list of ranks.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Every lane is hidden.</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>rankline::TimelineMenu</name>
    <message>
        <source>Edit Marker…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Delete Marker</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Add Marker Here</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Colour of &quot;%1&quot;</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Colour of Category &quot;%1&quot;</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Red</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Orange</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Yellow</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Green</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Blue</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Purple</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Pink</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Grey</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Other…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Default</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>All Rules…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Set Offset…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Hide This Rank</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Show Only This Rank</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Show All Ranks</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Fold Every Rank to One Row</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Set Offset</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Time to add to the clock of rank %1, such as -1.5 ms:</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Show in Event List</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Unpin</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Pin This Lane</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Pin This Lane of All Ranks</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Show This Thread&apos;s Python Stack</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Hide This Thread&apos;s Python Stack</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Hide %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Hide This Lane</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Move and Resize</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Move Up</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Move Down</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Thin Rows</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Default Rows</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tall Rows</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>rankline::TimelineOverlay</name>
    <message>
        <source>Rank %1 beside rank %2 · Show all</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Lanes are hidden · Show all</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Some of the flows. Zoom in to see all.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>All %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>rankline::TimelineView</name>
    <message>
        <source>Show Lane</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>rankline::TimelineWidget</name>
    <message>
        <source>Timeline</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ctrl+wheel, pinch</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Zoom at the pointer</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Wheel, Up, Down</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Scroll the lanes</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Shift+wheel, Left, Right</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Pan</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ctrl+drag, Shift+drag, middle button</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Pan and scroll</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Drag</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Select and measure; snaps to slices</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Drag on the ruler</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Select that time in all lanes</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Alt+drag</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Zoom into a range</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Double-click</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Zoom to a slice, or edit a marker</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Click a label</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Fold or unfold</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Drag a label or its lower edge</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Move or resize the lane</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>rankline::VerdictBar</name>
    <message>
        <source>Show Me</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Details</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Show the worst instance beside a typical rank</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>rankline::VerdictPanel</name>
    <message>
        <source>Delays and waits</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Causes</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Who waited, and for whom</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rank %1 does not stand out as keeping the others waiting.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>What took longer on rank %1 than on a typical rank</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>rankline::WaitChart</name>
    <message>
        <source>Wait chart</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Transfer</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Select a collective to see how long each rank waited in it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Matching the collectives…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No other rank recorded this collective, so its wait cannot be known.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rank %1 arrived last</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rank</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>rankline::WindowMenus</name>
    <message>
        <source>&amp;File</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Open Folder…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open &amp;Files…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open &amp;Recent</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open the &amp;Sample</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Re&amp;load</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Export Figure…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Export &amp;HTML Report…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Export &amp;Merged Trace…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Workspaces…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;New Window</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Close Profile</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Clear List</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Edit</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Undo</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Redo</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Colour Rules…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Panels</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Theme</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Follow the System</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Light</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Dark</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Language</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Go</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Align</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Align &amp;Automatically</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Align on a &amp;Collective…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Reset to Recorded Clocks</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Keys and Gestures</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;About Rankline</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>About Rankline</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&lt;h3&gt;Rankline %1&lt;/h3&gt;&lt;p&gt;A viewer for profiles of distributed training and inference jobs.&lt;/p&gt;&lt;p&gt;Free software under the GNU General Public License, version 3 or later, without any warranty. It uses Qt %2, QCustomPlot, SQLite, simdjson, zstd and ISA-L.&lt;/p&gt;&lt;p&gt;The Chinese translation is model-written.&lt;/p&gt;</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>rankline::WindowToolBar</name>
    <message>
        <source>Toolbar</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Capture</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This profile holds several recordings of the job</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Lane filter</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Filter lanes</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Shows the lanes whose process or thread matches this regular expression</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>By rank</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>By lane</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Hide stacks</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Align</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Step</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Filter Lanes</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>rankline::WorkspacesDialog</name>
    <message>
        <source>Workspaces</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A workspace holds the imported ranks of a profile, and your alignment, colours and markers. Removing it leaves the profile untouched.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Remove…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Reading the list…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>There are no workspaces. Opening a profile makes one.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Profile</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Size (MB)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Changed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 in all</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Remove Workspace</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Remove the workspace of %1, with its alignment, colours and markers?</source>
        <translation type="unfinished"></translation>
    </message>
</context>
</TS>
