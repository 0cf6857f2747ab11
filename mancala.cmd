@echo off
rem The mancala command for Windows. It runs in this folder, and first installs what it needs.
setlocal
pushd "%~dp0"
set "EXTRA="
if "%~1"=="demo" set "EXTRA=demo"

rem Each is tried out, because Windows comes with a "python" that only opens the Store.
set "FIND=import sys; sys.exit(sys.version_info[:2] != max(sys.version_info[:2], (3, 11)))"
set "PYTHON=py -3"
call %PYTHON% -c "%FIND%" >nul 2>nul
if "%errorlevel%"=="0" goto run
set "PYTHON=python"
call %PYTHON% -c "%FIND%" >nul 2>nul
if "%errorlevel%"=="0" goto run
echo This needs Python 3.11 or newer, and none was found.
echo Install it from https://www.python.org/downloads/ and then try again.
popd
exit /b 1

:run
call %PYTHON% deploy\install.py %EXTRA%
if "%errorlevel%"=="0" .venv\Scripts\python.exe -m bot %*
set "STATUS=%errorlevel%"
popd
exit /b %STATUS%
