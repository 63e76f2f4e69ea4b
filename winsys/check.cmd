@echo off
rem Draws known pictures with the opengl32.dll in the folder above, and shows the report. See check.md.
setlocal
set "report=%TEMP%\afterglow-check.txt"
if exist "%report%" del "%report%"
echo Checking Afterglow on this GPU. This can take a minute...
rem Notepad is started from here, so that the report is shown even if a driver has crashed.
start "" /wait rundll32.exe "%~dp0..\opengl32.dll",AfterglowCheck --report "%report%" %*
start "" notepad.exe "%report%"
