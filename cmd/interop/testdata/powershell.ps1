# Runs each script of a JSON list as Windows PowerShell would, once in each way of
# passing arguments. See powershell_linux_test.go.
param([string]$List, [string]$Traces)

$ErrorActionPreference = 'Stop'
$start = Get-Location
$variables = (Get-ChildItem env:).Name

# Linux has no execution policy. Our Activate.ps1 looks at this one instead.
function Set-ExecutionPolicy([ValidateSet('RemoteSigned')]$ExecutionPolicy, [ValidateSet('Process')]$Scope, [switch]$Force) {
    $global:Policy = $ExecutionPolicy
}

# Refuses what PowerShell 7 can do, and 5.1 cannot or does in another way.
function Assert-Version5([string]$Script) {
    $tokens = $null
    $tree = [Management.Automation.Language.Parser]::ParseInput($Script, [ref]$tokens, [ref]$null)
    if ($tokens.Kind -match '^(AndAnd|OrOr|Ampersand)$') { throw '5.1 has no &&, || or & after a command' }
    if ($tokens.Kind -contains 'Redirection') { throw 'in 5.1, > writes UTF-16' }
    $pipelines = $tree.FindAll({ $args[0] -is [Management.Automation.Language.PipelineAst] }, $true)
    foreach ($reader in $pipelines | ForEach-Object { $_.PipelineElements | Select-Object -Skip 1 }) {
        if ($reader.GetCommandName() -ne 'Set-Content') { throw 'in 5.1, a pipe to a program is ASCII' }
    }
    if ($Script.Contains('.venv/bin')) { throw 'on Windows, that folder is .venv\Scripts' }
}

$scripts = Get-Content -Raw $List | ConvertFrom-Json
foreach ($mode in 'Legacy', 'Standard') {
    $PSNativeCommandArgumentPassing = $mode
    for ($i = 0; $i -lt $scripts.Count; $i++) {
        Set-Location $start
        Get-ChildItem env: | Where-Object Name -NotIn $variables | Remove-Item
        $global:Policy = 'Restricted'
        $env:TRACE = "$Traces/$mode-$i"
        try {
            Assert-Version5 $scripts[$i]
            Invoke-Expression $scripts[$i] | Out-Null
            afterwards | Out-Null
        } catch {
            Add-Content $env:TRACE "error: $_"
        }
    }
}
