@echo off
rem Double-click this to start the demo. After an error, the window stays open.
if not exist "%~dp0mancala.cmd" goto packed
call "%~dp0mancala.cmd" demo
if "%errorlevel%"=="0" exit /b 0
pause
exit /b 1

:packed
echo The rest of the folder is missing. Right-click the ZIP file, choose Extract All,
echo and start this file from the new folder.
pause
exit /b 1
